// A corpus: a folder that lives in git, with one readable file for each case. A file holds the
// outcomes recorded for it, so there is no index to keep in step. docs/corpus.md describes it.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/case.hpp"
#include "corpus/change.hpp"

namespace clhunt::corpus {

// Sixteen hex digits, equal for cases with the same tokens, build, launch and data.
std::string fingerprint(const Case& test);

// Letters, digits, `_` and `-` from the start of `text`, for a file name; "case" if it has none.
std::string file_stem_from(std::string_view text);

// The files with these extensions in `folder` and below it, sorted, without hidden ones. Links are
// followed, and a broken one is listed, so that reading it fails. Throws InputError.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                              std::span<const std::string_view> extensions);
// The cases of a corpus.
std::vector<std::filesystem::path> list_case_files(const std::filesystem::path& folder);

// Sets the outcome for one driver and version, and leaves every other line of the file as it is.
// Returns whether the file changed. Throws InputError, also for a file without a header.
bool record_outcome(const std::filesystem::path& file, const RecordedOutcome& outcome,
                    RecordScope scope = RecordScope::Driver);

struct Addition {
  std::filesystem::path file;
  bool is_new = false;
};

// For one thread at a time. Throws InputError.
class Folder {
 public:
  // Creates the folder if need be.
  explicit Folder(std::filesystem::path path);

  // Stores the case as DESCRIPTION-FINGERPRINT.cl. If the folder has it already, under any name,
  // only `outcome` is recorded there.
  Addition add(Case test, const RecordedOutcome& outcome, std::string_view description);

 private:
  std::filesystem::path path_;
  std::map<std::string, std::filesystem::path> files_;  // by fingerprint
};

}  // namespace clhunt::corpus
