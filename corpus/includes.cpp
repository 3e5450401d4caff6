#include "corpus/includes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "corpus/directives.hpp"
#include "corpus/encoding.hpp"
#include "corpus/input_error.hpp"
#include "corpus/limits.hpp"
#include "corpus/options.hpp"
#include "corpus/words.hpp"

namespace clhunt::corpus {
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
  Inliner(std::vector<path> folders, const std::vector<Option>& options)
      : folders_(std::move(folders)) {
    for (const Option& option : options) {
      const size_t equals = option.value.find('=');
      if (option.flag != "-D" || equals == std::string::npos) continue;
      macros_[option.value.substr(0, equals)].insert(option.value.substr(equals + 1));
    }
  }

  // Nothing if no file was copied.
  std::optional<std::string> run(const path& location, const Case& test) {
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

  SourceFile* find(const path& name, const path& beside) {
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

  // The file that an #include names, also through a macro that has only one definition.
  std::string included_name(std::string_view operand) const {
    const auto macro = macros_.find(std::string(operand));
    if (macro != macros_.end() && macro->second.size() == 1) operand = *macro->second.begin();
    if (operand.size() < 2 || is_identifier(operand) || operand.ends_with(')')) return {};
    const bool delimited = operand[0] == '"' || operand[0] == '<';
    std::string name(delimited ? operand.substr(1, operand.size() - 2) : operand);
    std::ranges::replace(name, '\\', '/');
    return name;
  }

  void note_macro(const Directive& directive) {
    std::string_view rest = directive.operand;
    const std::string name(take_word(rest));
    if (directive.name == "define") macros_[name].emplace(trim(rest));
    if (directive.name == "undef") undefined_.insert(name);
  }

  // Whether the compiler would skip all of `file` if it were included now.
  bool is_spent(const SourceFile& file) const {
    const std::string guard(file.directives.guard);
    return (file.open || file.entered) &&
           (file.once || (!guard.empty() && !undefined_.contains(guard)));
  }

  // Writes what stands for one #include; false if the directive should stay as it is.
  bool include(const SourceFile& from, const Directive& directive, int line, bool conditional,
               size_t depth) {
    const auto fail = [&](const std::string& cause) {
      return InputError(fmt::format("{}:{}: {}", from.location.string(), line, cause));
    };
    const std::string name = included_name(directive.operand);
    const bool angled = directive.operand.starts_with('<');
    SourceFile* file = name.empty()
                           ? nullptr
                           : find(name, angled ? folders_.front() : from.location.parent_path());
    if (file == nullptr) {
      if (conditional || belongs_to_compiler(name)) return false;
      throw fail(name.empty() ? "cannot tell which file #include " + excerpt(directive.operand) +
                                    " names; write its name out"
                              : "cannot find the included file " + excerpt(name) +
                                    "; name its folder with --options '-I FOLDER'");
    }
    if (++copies_ > kMaxIncludes || depth >= kMaxIncludeDepth || out_.size() > kMaxFileBytes) {
      throw fail(fmt::format("the includes are past the limits of {} files, {} levels or {} MiB",
                             kMaxIncludes, kMaxIncludeDepth, kMaxFileBytes >> 20));
    }
    if (is_spent(*file)) return true;
    if (!file->open) {
      copy(*file, conditional, depth + 1);
    } else if (conditional) {
      out_ += "#error this file includes itself\n";
    } else {
      throw fail(excerpt(name) + " includes itself, and has no guard");
    }
    return true;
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
      note_macro(directive);
      open_ifs += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
      const bool replaced = directive.name == "include" &&
                            include(file, directive, line, conditional || open_ifs > 0, depth);
      if (!replaced && !is_pragma_once(directive)) out_ += whole;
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
  std::map<path, SourceFile> files_;
  std::map<std::string, std::set<std::string>> macros_;
  std::set<std::string> undefined_;
  std::set<size_t> guarded_once_;
  size_t copies_ = 0;
  std::string out_;
};

}  // namespace

void inline_includes(Case& test, const path& file) {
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
  if (auto source = Inliner(std::move(folders), options).run(file, test)) {
    test.source = std::move(*source);
    test.source_line = 1;
  }
}

}  // namespace clhunt::corpus
