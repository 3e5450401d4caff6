#include "corpus/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "corpus/locked_edit.hpp"
#include "testcase/api/text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/header_lines.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"
#include "testcase/options.hpp"
#include "testcase/words.hpp"

namespace clhunt::corpus {
namespace {

// Nothing for a file that cannot take recorded outcomes; `corpus check` reports broken ones.
std::optional<std::string> fingerprint_of_file(const std::filesystem::path& file) {
  try {
    if (testcase::find_header(testcase::read_text(file)).lines.empty()) return std::nullopt;
    return testcase::fingerprint(testcase::load_cases(file).front().test);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<std::filesystem::path> list_case_files(const std::filesystem::path& folder) {
  return testcase::list_files(folder, std::array<std::string_view, 2>{".cl", ".clapi"});
}

void remove_drafts_beside(const std::vector<std::filesystem::path>& files) {
  std::set<std::filesystem::path> folders;
  for (const std::filesystem::path& file : files) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(file, error);
    if (!error) folders.insert(real.parent_path());
  }
  for (const std::filesystem::path& folder : folders) testcase::remove_abandoned_drafts(folder);
}

Folder::Folder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error)
    throw InputError(
        fmt::format("cannot create the folder {}: {}", path_.string(), error.message()));
  const std::vector<std::filesystem::path> files = list_case_files(path_);
  remove_drafts_beside(files);
  for (const std::filesystem::path& file : files) {
    if (auto key = fingerprint_of_file(file)) files_.emplace(std::move(*key), file);
  }
}

std::vector<std::filesystem::path> Folder::twins_of(const Case& test) const {
  std::vector<std::filesystem::path> twins;
  for (auto [twin, end] = files_.equal_range(testcase::fingerprint(test)); twin != end; ++twin)
    twins.push_back(twin->second);
  return twins;
}

Addition Folder::add(Case test, const RecordedOutcome& outcome, std::string_view description) {
  const std::vector<std::filesystem::path> twins = twins_of(test);
  if (twins.empty()) return add_apart(std::move(test), outcome, description);
  record_outcome(twins.front(), outcome, RecordScope::Driver);
  return {twins.front(), false};
}

Addition Folder::add_apart(Case test, const RecordedOutcome& outcome,
                           std::string_view description) {
  // Or the folder would hold a file that cannot be loaded.
  if (test.is_kernel()) testcase::check_options(test.run().options);
  const std::string key = testcase::fingerprint(test);
  const std::vector<std::filesystem::path> twins = twins_of(test);
  std::string stem = testcase::file_stem_from(description);
  const std::string suffix = '-' + key.substr(0, 8);
  if (!stem.ends_with(suffix)) stem += suffix;
  std::optional<FolderLock> lock(path_);
  // Someone may have edited an earlier case of this name into another.
  for (int copy = 1;; ++copy) {
    const std::filesystem::path file =
        path_ / (stem + (copy > 1 ? fmt::format("-{}", copy) : "") + api::extension_of(test));
    std::error_code ignored;
    const bool is_free = !std::filesystem::exists(std::filesystem::symlink_status(file, ignored));
    if (is_free) {
      set_outcome(test, outcome);
      testcase::save_case(file, test);
    } else if (std::ranges::count(twins, file) == 0 && fingerprint_of_file(file) == key) {
      lock.reset();  // another run has just added the same case
      record_outcome(file, outcome, RecordScope::Driver);
    } else {
      continue;
    }
    files_.emplace(key, file);
    return {file, is_free};
  }
}

}  // namespace clhunt::corpus
