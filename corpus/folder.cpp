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

bool has_same_key(const RecordedOutcome& a, const RecordedOutcome& b) {
  return a.driver == b.driver && a.version == b.version && a.hardware == b.hardware;
}

// Replaces the line of the same driver, version and hardware, or adds one below that driver's last.
void splice_outcome(std::string& text, const Header& header,
                    const std::vector<RecordedOutcome>& old, const RecordedOutcome& outcome) {
  const HeaderLine& last = header.lines.back();
  size_t place = last.key == Key::Source ? last.begin : header.end;
  auto recorded = old.begin();
  for (const HeaderLine& line : header.lines) {
    if (line.key != Key::Outcome) continue;
    const RecordedOutcome& here = *recorded++;
    if (here.driver != outcome.driver) continue;
    place = line.end;
    if (!has_same_key(here, outcome)) continue;
    std::string replacement =
        with_line_ends(format_recorded(outcome), line_end_at(text, line.begin));
    for (const HeaderLine& comment : header.lines) {
      if (comment.begin > line.begin && comment.begin < line.end)
        replacement += text.substr(comment.begin, comment.end - comment.begin);
    }
    text.replace(line.begin, line.end - line.begin, replacement);
    return;
  }
  text.insert(place, with_line_ends(format_recorded(outcome),
                                    line_end_at(text, std::max<size_t>(place, 1) - 1)));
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

bool record_outcome(const std::filesystem::path& file, const RecordedOutcome& outcome,
                    RecordScope scope) {
  TextFile contents = decode_file(read_file(file), file.string());
  std::string& text = contents.text;
  const Header header = find_header(text);
  if (header.lines.empty()) {
    throw InputError(file.string() +
                     " has no header to record an outcome in; bring it in with 'corpus add'");
  }
  const Case test = parse_case(text, file.string());
  const RecordedOutcome stored = as_stored(test, outcome, scope);
  if (std::ranges::find(test.recorded, stored) != test.recorded.end()) return false;
  splice_outcome(text, header, test.recorded, stored);
  write_file(file, encode_file(contents));
  return true;
}

Folder::Folder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error)
    throw InputError(
        fmt::format("cannot create the folder {}: {}", path_.string(), error.message()));
  for (const std::filesystem::path& file : list_case_files(path_)) {
    if (auto key = fingerprint_of_file(file)) files_.emplace(std::move(*key), file);
  }
}

Addition Folder::add(Case test, const RecordedOutcome& outcome, std::string_view description) {
  const std::string key = fingerprint(test);
  if (const auto known = files_.find(key); known != files_.end()) {
    record_outcome(known->second, outcome);
    return {known->second, false};
  }
  check_options(test.options);  // or the folder would hold a file that cannot be loaded
  std::string stem = file_stem_from(description);
  const std::string suffix = '-' + key.substr(0, 8);
  if (!stem.ends_with(suffix)) stem += suffix;
  std::filesystem::path file = path_ / (stem + api::extension_of(test));
  // Someone may have edited an earlier case of this name into another.
  std::error_code ignored;
  for (int copy = 2; std::filesystem::exists(file, ignored); ++copy) {
    file = path_ / fmt::format("{}-{}{}", stem, copy, api::extension_of(test));
  }
  const RecordedOutcome stored = as_stored(test, outcome, RecordScope::Driver);
  std::erase_if(test.recorded,
                [&stored](const RecordedOutcome& old) { return has_same_key(old, stored); });
  test.recorded.push_back(stored);
  write_file(file, format_case(test));
  files_.emplace(key, file);
  return {file, true};
}

}  // namespace clhunt::corpus
