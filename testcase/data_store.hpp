// Saves a case together with its data files. A data file is named after a hash of its bytes, so
// equal data is stored once, whichever cases of the folder use it. Failures throw InputError.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "testcase/case_text.hpp"

namespace clhunt::testcase {

inline constexpr std::string_view kDataFolder = "clhunt-data";

// Writes the data files, and then the case, as write_file does. All get the case's privacy. A short
// list stays in the text, so a small case is one file.
void save_case(const std::filesystem::path& path, const Case& test);

// "clhunt-data/HASH.bin"
std::string data_file_name(const Elements& data);

// The steps of save_case, for those who write the text themselves.
class DataStore {
 public:
  // For cases that lie in `folder`. Its subfolder is made when the first file is stored.
  DataStore(std::filesystem::path folder, Privacy privacy, std::string_view subfolder = kDataFolder)
      : folder_(std::move(folder)), subfolder_(subfolder), privacy_(privacy) {}

  // Each gives what follows `file=`. A file is whole or absent, even after a crash.
  std::string put(std::span<const uint8_t> bytes);
  std::string put(const Elements& data);
  // The text of the case, whose data files are then stored.
  std::string format(const Case& test);

  // The names that were not there before.
  const std::vector<std::string>& created() const { return created_; }

 private:
  std::filesystem::path folder_;
  std::string subfolder_;
  Privacy privacy_;
  std::vector<std::string> created_;
};

}  // namespace clhunt::testcase
