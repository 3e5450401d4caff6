// What can be known of a host program's strings without running it.
#pragma once

#include <map>
#include <set>

#include "testcase/formats/host_tokens.hpp"
#include "testcase/macros.hpp"

namespace clhunt::testcase {

// Tokens by their indices; `end` is past the last.
struct HostRange {
  size_t begin = 0;
  size_t end = 0;
};

class HostProgram {
 public:
  HostProgram(std::string_view source, HostLanguage language);

  HostLanguage language() const { return language_; }
  size_t size() const { return tokens_.size(); }
  // An empty sign for any index that is out of range.
  const HostToken& operator[](size_t index) const;
  std::string_view text_of(HostRange range) const;

  // Past the token, or past the bracket that closes it.
  size_t past(size_t index) const;
  // The comma-separated parts within the bracket at `open`.
  std::vector<HostRange> arguments(size_t open) const;
  // The name, in lower case and without underscores, of the function whose bracket is at `open`.
  std::string callee(size_t open) const;
  // The variable that the `=` or `+=` at `sign` sets.
  std::string assigned_name(size_t sign) const;

  bool is_macro(const std::string& name) const { return macros_.contains(name); }
  // Whether the program adds to the variable, or makes other text from it as from a template.
  bool is_changed(const std::string& name) const { return changed_.contains(name); }

  // The text of an expression that only joins literals, macros, and variables that are set once
  // to such an expression. A list in square brackets gives one line for each item.
  // Throws InputError, without a position, past the readers' limits.
  std::optional<std::string> value_of(HostRange range);

 private:
  void note_change(size_t word);
  std::optional<std::string> value_of_variable(const std::string& name);
  std::optional<std::string> value_of_macro(HostRange use);

  std::string_view source_;
  HostLanguage language_;
  std::vector<HostToken> tokens_;
  std::map<std::string, std::vector<size_t>> assignments_;  // the indices of their signs
  std::set<std::string> changed_;
  std::map<std::string, std::string_view> macros_;  // empty for one with several definitions
  std::map<std::string, std::optional<std::string>> values_;
  MacroExpander expander_;
  size_t bytes_joined_ = 0;
  size_t depth_ = 0;
};

// A call that fills the holes of a text, such as `format`. Takes what callee() gives.
bool fills_template(std::string_view callee);

}  // namespace clhunt::testcase
