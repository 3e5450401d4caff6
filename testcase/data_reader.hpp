// Reads the raw and .npy files that a case names with file=.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "testcase/argument.hpp"
#include "testcase/privacy.hpp"

namespace clhunt::testcase {

class DataReader {
 public:
  // Only plain files in the folder of this case file, or below it. Where the case file is a
  // symbolic link, that is the folder of what it points to.
  explicit DataReader(std::filesystem::path case_file) : case_file_(std::move(case_file)) {}
  // Any plain file, as the command line may name.
  DataReader() = default;

  // The file's values, which must be just those that `argument` has room for. Throws InputError.
  Elements read(const std::string& name, const Argument& argument);
  // A file of any length.
  std::string read_whole(const std::string& name);
  // Private once a private file has been read.
  Privacy privacy() const { return privacy_; }

 private:
  std::filesystem::path resolve(const std::string& name) const;

  std::optional<std::filesystem::path> case_file_;
  std::map<std::tuple<std::filesystem::path, Scalar, int, size_t>, Elements> read_;
  Privacy privacy_ = Privacy::Usual;
};

}  // namespace clhunt::testcase
