#include "corpus/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "corpus/api/text.hpp"
#include "corpus/case_text.hpp"
#include "corpus/directives.hpp"
#include "corpus/encoding.hpp"
#include "corpus/files.hpp"
#include "corpus/header_lines.hpp"
#include "corpus/input_error.hpp"
#include "corpus/load.hpp"
#include "corpus/locked_edit.hpp"
#include "corpus/options.hpp"
#include "corpus/stable_hash.hpp"
#include "corpus/tokens.hpp"
#include "corpus/words.hpp"

namespace clhunt::corpus {
namespace {

// The tokens, one to a line, without the #line directives that name included files.
std::string canonical_source(std::string_view source) {
  const std::vector<Directive> directives = find_directives(source).list;
  auto directive = directives.begin();
  std::string text;
  for (const Token& token : tokenize(source)) {
    while (directive != directives.end() && directive->end <= token.offset) ++directive;
    const bool inside = token.in_directive && directive != directives.end();
    if (inside && directive->name == "line") continue;
    text.append(token.text) += '\n';
    if (inside && token.offset + token.text.size() == directive->end) text += '\n';
  }
  return text;
}

// Nothing for a file that cannot take recorded outcomes; `corpus check` reports broken ones.
std::optional<std::string> fingerprint_of_file(const std::filesystem::path& file) {
  try {
    if (find_header(read_text(file)).lines.empty()) return std::nullopt;
    return fingerprint(load_cases(file).front().test);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::string fingerprint(const Case& test) {
  std::string text = canonical_source(test.source);
  for (const Option& option : split_options(test.options))
    text += option.flag + option.value + '\n';
  Case run = with_short_lists({.kernel = test.kernel,
                               .route = test.route,
                               .launch = test.launch,
                               .arguments = test.arguments});
  for (const Case& earlier : test.earlier) text += fingerprint(earlier);
  std::ranges::sort(run.arguments, {}, &Argument::name);
  return fmt::format("{:016x}", stable_hash(text + format_case(run)));
}

std::string file_stem_from(std::string_view text) {
  constexpr size_t kLongest = 56;
  std::string stem;
  for (const char c : lower_case(text)) {
    if (stem.size() == kLongest) break;
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      stem += c;
    } else if (!stem.empty() && !stem.ends_with('-')) {
      stem += '-';
    }
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "case" : stem;
}

std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                              std::span<const std::string_view> extensions) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  std::set<fs::path> entered;
  for (std::set<fs::path> waiting = {folder}; !waiting.empty();) {
    const fs::path current = waiting.extract(waiting.begin()).value();
    std::error_code error;
    if (!entered.insert(fs::canonical(current, error)).second) continue;
    fs::directory_iterator entry(current, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      std::error_code ignored;
      if (entry->path().filename().string().starts_with('.') || entry->is_other(ignored)) continue;
      if (entry->is_directory(ignored)) {
        waiting.insert(entry->path());
      } else if (std::ranges::count(extensions, lower_case(entry->path().extension().string()))) {
        files.push_back(entry->path());
      }
    }
    if (error) {
      throw InputError(
          fmt::format("cannot read the folder {}: {}", current.string(), error.message()));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<std::filesystem::path> list_case_files(const std::filesystem::path& folder) {
  return list_files(folder, std::array<std::string_view, 2>{".cl", ".clapi"});
}

void remove_drafts_beside(const std::vector<std::filesystem::path>& files) {
  std::set<std::filesystem::path> folders;
  for (const std::filesystem::path& file : files) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(file, error);
    if (!error) folders.insert(real.parent_path());
  }
  for (const std::filesystem::path& folder : folders) remove_abandoned_drafts(folder);
}

Folder::Folder(std::filesystem::path path, Respelling respell)
    : path_(std::move(path)), respell_(respell) {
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
  for (auto [twin, end] = files_.equal_range(fingerprint(test)); twin != end; ++twin)
    twins.push_back(twin->second);
  return twins;
}

Addition Folder::add(Case test, const RecordedOutcome& outcome, std::string_view description) {
  const std::vector<std::filesystem::path> twins = twins_of(test);
  if (twins.empty()) return add_apart(std::move(test), outcome, description);
  record_outcome(twins.front(), outcome, RecordScope::Driver, respell_);
  return {twins.front(), false};
}

Addition Folder::add_apart(Case test, const RecordedOutcome& outcome,
                           std::string_view description) {
  check_options(test.options);  // or the folder would hold a file that cannot be loaded
  const std::string key = fingerprint(test);
  const std::vector<std::filesystem::path> twins = twins_of(test);
  std::string stem = file_stem_from(description);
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
      set_outcome(test, outcome, respell_);
      write_file(file, format_case(test));
    } else if (std::ranges::count(twins, file) == 0 && fingerprint_of_file(file) == key) {
      lock.reset();  // another run has just added the same case
      record_outcome(file, outcome, RecordScope::Driver, respell_);
    } else {
      continue;
    }
    files_.emplace(key, file);
    return {file, is_free};
  }
}

}  // namespace clhunt::corpus
