// Which file an #include names, where macros spell the name.
//
// Conditions are left to the compiler, so a macro may have several possible definitions at one
// #include. Each is a numbered state of that macro. Where the state decides the name, the source
// gets a second macro that holds the state's number, and each name gets a condition on that.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "testcase/directives.hpp"
#include "testcase/macros.hpp"

namespace clhunt::testcase {

struct IncludeName {
  std::string name;
  bool angled = false;
  std::string condition;  // for #if; empty where the name always holds
};

class IncludeNames {
 public:
  // `tracked` is deciding_macros() of an earlier pass over the same source.
  IncludeNames(const std::vector<Option>& options, std::set<std::string> tracked);

  // The directives that must open the source.
  std::string opening_lines() const;
  // Takes note of a #define or #undef, and gives the directives that must follow it.
  std::string note(const Directive& directive, bool conditional);
  // None if the operand names no file. Throws InputError, without a position.
  std::vector<IncludeName> names_of(std::string_view operand);

  // The macros on whose states the conditions so far depend.
  const std::set<std::string>& deciding_macros() const { return deciding_; }

 private:
  struct Macro {
    std::vector<std::string> states = {""};  // the first is what the options say
    std::map<std::string, size_t> numbers;   // of the later ones
    std::set<size_t> possible = {0};
  };

  std::map<std::string, Macro> macros_;
  std::set<std::string> tracked_;
  std::set<std::string> deciding_;
  MacroExpander expander_;
};

}  // namespace clhunt::testcase
