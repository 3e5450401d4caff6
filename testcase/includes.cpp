#include "testcase/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "testcase/directives.hpp"
#include "testcase/encoding.hpp"
#include "testcase/include_names.hpp"
#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/options.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using std::filesystem::path;

struct SourceFile {
  path location;
  std::string text;
  Directives directives;  // views into `text`
  int first_line = 1;
  bool once = false;     // has #pragma once
  bool open = false;     // is being copied
  bool entered = false;  // was copied outside any #if
  size_t number = 0;
};

bool is_pragma_once(const Directive& directive) {
  return directive.name == "pragma" && directive.operand == "once";
}

bool belongs_to_compiler(std::string_view name) {
  return name.starts_with("opencl-c") || name.starts_with("clc/");
}

std::string line_directive(const SourceFile& file, int line) {
  std::string name = file.location.filename().string();
  std::ranges::replace_if(
      name, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '_');
  return fmt::format("#line {} \"{}\"", line, name);
}

class Inliner {
 public:
  Inliner(std::vector<path> folders, IncludeNames& names)
      : folders_(std::move(folders)), names_(names), out_(names.opening_lines()) {}

  // Nothing if no file was copied.
  std::optional<std::string> run(const path& location, const KernelRun& test) {
    SourceFile& file = remember(identity_of(location), location, test.source);
    file.first_line = test.source_line;
    copy(file, false, 0);
    if (copies_ == 0) return std::nullopt;
    return std::move(out_);
  }

 private:
  static path identity_of(const path& location) {
    std::error_code error;
    const path canonical = std::filesystem::canonical(location, error);
    return error ? location : canonical;
  }

  SourceFile& remember(const path& identity, const path& location, std::string text) {
    SourceFile& file = files_[identity];
    file.location = location;
    file.text = std::move(text);
    file.directives = find_directives(file.text);
    file.once = std::ranges::any_of(file.directives.list, is_pragma_once);
    file.number = files_.size();
    return file;
  }

  SourceFile* find_file(const path& name, const path& beside) {
    for (size_t index = 0; index <= folders_.size(); ++index) {
      const path location = (index == 0 ? beside : folders_[index - 1]) / name;
      std::error_code error;
      if (!std::filesystem::is_regular_file(location, error)) continue;
      const path identity = identity_of(location);
      const auto known = files_.find(identity);
      return known != files_.end() ? &known->second
                                   : &remember(identity, location, read_text(location));
    }
    return nullptr;
  }

  SourceFile* find(const IncludeName& named, const SourceFile& from) {
    return find_file(named.name, named.angled ? folders_.front() : from.location.parent_path());
  }

  // Whether the compiler would skip all of `file` if it were included now.
  bool is_spent(const SourceFile& file) const {
    const std::string guard(file.directives.guard);
    return (file.open || file.entered) &&
           (file.once || (!guard.empty() && !undefined_.contains(guard)));
  }

  static InputError error_at(const SourceFile& file, int line, std::string_view cause) {
    return InputError(fmt::format("{}:{}: {}", file.location.string(), line, cause));
  }

  // Writes what stands for one #include; false if the directive should stay as it is.
  bool include(const SourceFile& from, const Directive& directive, int line, bool conditional,
               size_t depth) {
    std::vector<IncludeName> names;
    try {
      names = names_.names_of(directive.operand);
    } catch (const InputError& error) {
      throw error_at(from, line, error.what());
    }
    const std::string wanted = names.empty() ? "" : names.front().name;
    std::erase_if(names, [&](const IncludeName& named) { return find(named, from) == nullptr; });
    if (names.empty()) {
      if (conditional || belongs_to_compiler(wanted)) return false;
      throw error_at(from, line,
                     wanted.empty()
                         ? "cannot tell which file #include " + excerpt(directive.operand) +
                               " names; define the macro with --options '-D...'"
                         : "cannot find the included file " + excerpt(wanted) +
                               "; name its folder with --options '-I FOLDER'");
    }
    const bool chooses = !names.front().condition.empty();
    for (const IncludeName& named : names) {
      if (chooses)
        out_ += fmt::format("\n#{} {}\n", &named == names.data() ? "if" : "elif", named.condition);
      include_file(*find(named, from), from, line, conditional || chooses, depth);
    }
    if (chooses) {
      out_ +=
          fmt::format("\n#else\n{}\n#error cannot find the file that this #include names\n#endif\n",
                      line_directive(from, line));
    }
    return true;
  }

  void include_file(SourceFile& file, const SourceFile& from, int line, bool conditional,
                    size_t depth) {
    if (++copies_ > kMaxIncludes || depth >= kMaxIncludeDepth || out_.size() > kMaxFileBytes) {
      throw error_at(
          from, line,
          fmt::format("the includes are past the limits of {} files, {} levels or {} MiB",
                      kMaxIncludes, kMaxIncludeDepth, kMaxFileBytes >> 20));
    }
    if (is_spent(file)) return;
    if (!file.open) {
      copy(file, conditional, depth + 1);
    } else if (conditional) {
      out_ += "#error this file includes itself\n";
    } else {
      throw error_at(
          from, line,
          excerpt(file.location.filename().string()) + " includes itself, and has no guard");
    }
  }

  // The compiler will not see the folders, so __has_include is answered for the files in them.
  std::string with_files_known(std::string_view directive, const SourceFile& from) {
    constexpr std::string_view kQuestion = "__has_include";
    std::string text(directive);
    for (size_t at = 0; (at = text.find(kQuestion, at)) != std::string::npos; ++at) {
      const size_t open = text.find_first_not_of(" \t", at + kQuestion.size());
      const size_t close = text.find(')', at);
      if (close == std::string::npos || text[open] != '(') continue;
      const std::string_view name = trim(std::string_view(text).substr(open + 1, close - open - 1));
      if (name.find_first_of("\"<") != 0 || find(names_.names_of(name).front(), from) == nullptr)
        continue;
      text.replace(at, close + 1 - at, "1");
      ++copies_;
    }
    return text;
  }

  void copy(SourceFile& file, bool conditional, size_t depth) {
    // A later copy must know whether this one was compiled.
    const bool needs_guard = file.once && (conditional || guarded_once_.contains(file.number));
    if (needs_guard) {
      guarded_once_.insert(file.number);
      out_ += fmt::format("#ifndef CLHUNT_ONCE_{0}\n#define CLHUNT_ONCE_{0}\n", file.number);
    }
    file.open = true;
    out_ += line_directive(file, file.first_line) + '\n';
    copy_lines(file, conditional, depth);
    file.open = false;
    file.entered |= !conditional;
    if (needs_guard) out_ += "\n#endif\n";
  }

  void copy_lines(const SourceFile& file, bool conditional, size_t depth) {
    const std::string_view text = file.text;
    int open_ifs = file.directives.guard.empty() ? 0 : -1;
    bool lines_shifted = false;  // by a #line that the compiler may skip
    int line = file.first_line;
    size_t copied = 0;
    for (const Directive& directive : file.directives.list) {
      const std::string_view before = text.substr(copied, directive.begin - copied);
      const std::string_view whole = text.substr(directive.begin, directive.end - directive.begin);
      out_ += before;
      line += line_at(before, before.size()) - 1;
      copied = directive.end;
      if (directive.name == "undef") undefined_.emplace(directive.operand);
      open_ifs += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
      const bool may_be_skipped = conditional || open_ifs > 0;
      const bool included =
          directive.name == "include" && include(file, directive, line, may_be_skipped, depth);
      if (directive.name == "if" || directive.name == "elif") {
        out_ += with_files_known(whole, file);
      } else if (!included && !is_pragma_once(directive)) {
        out_ += whole;
      }
      const std::string state = names_.note(directive, may_be_skipped);
      out_ += state;
      const bool replaced = included || !state.empty();
      line += line_at(whole, whole.size()) - 1;
      lines_shifted |= replaced && open_ifs > 0;
      const bool leaves_branch = directive.name.starts_with("el") || directive.name == "endif";
      if (replaced || (lines_shifted && leaves_branch)) {
        if (!out_.ends_with('\n')) out_ += '\n';
        out_ += line_directive(file, line + 1);
      }
    }
    out_ += text.substr(copied);
  }

  std::vector<path> folders_;
  IncludeNames& names_;
  std::map<path, SourceFile> files_;
  std::set<std::string> undefined_;
  std::set<size_t> guarded_once_;
  size_t copies_ = 0;
  std::string out_;
};

}  // namespace

void inline_includes(KernelRun& test, const path& file) {
  const std::vector<Option> options = split_options(test.options);
  std::vector<path> folders;
  std::vector<std::string> kept;
  for (const Option& option : options) {
    if (option.flag == "-I") {
      folders.insert(folders.end(), {option.value, file.parent_path() / option.value});
    } else {
      kept.push_back(option.written);
    }
  }
  if (!folders.empty()) test.options = join_words(kept);
  if (test.source.find("include") == std::string::npos) return;
  folders.insert(folders.end(), {file.parent_path(), "."});
  IncludeNames names(options, {});
  std::optional<std::string> source = Inliner(folders, names).run(file, test);
  if (source && !names.deciding_macros().empty()) {
    IncludeNames tracking(options, names.deciding_macros());
    source = Inliner(folders, tracking).run(file, test);
  }
  if (source) {
    test.source = std::move(*source);
    test.source_line = 1;
  }
}

}  // namespace clhunt::testcase
