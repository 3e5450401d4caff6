// A corpus: a folder that lives in git, with one readable file for each case. A file holds the
// outcomes recorded for it, so there is no index to keep in step. docs/corpus.md describes it.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/recording.hpp"
#include "testcase/case.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::corpus {

// The cases of a corpus.
std::vector<std::filesystem::path> list_case_files(const std::filesystem::path& folder);

// Removes what killed runs left half written beside these files.
void remove_drafts_beside(const std::vector<std::filesystem::path>& files);

struct Addition {
  std::filesystem::path file;
  bool is_new = false;
};

// For one thread at a time. Throws InputError.
class Folder {
 public:
  // Creates the folder if need be.
  explicit Folder(std::filesystem::path path);

  // The files that have the case's fingerprint.
  std::vector<std::filesystem::path> twins_of(const Case& test) const;

  // Stores the case as DESCRIPTION-FINGERPRINT.cl. If the folder has it already, under any name,
  // only `outcome` is recorded there.
  Addition add(Case test, const RecordedOutcome& outcome, std::string_view description);
  // Stores it whatever twins it has.
  Addition add_apart(Case test, const RecordedOutcome& outcome, std::string_view description);

 private:
  std::filesystem::path path_;
  std::multimap<std::string, std::filesystem::path> files_;  // by fingerprint
};

}  // namespace clhunt::corpus
