// What -D can change about a piece of the source.
//
// A setting is a macro that the build options define, or that an #if tests and the source leaves
// open. Each question gives the settings on which its answer rests. A macro that stands for a
// number or a type is taken to stand for one in every build.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reducer/source/parsed_case.hpp"
#include "testcase/directives.hpp"

namespace clhunt::reducer {

using Settings = std::set<std::string, std::less<>>;

inline Settings& operator+=(Settings& settings, const Settings& more) {
  settings.insert(more.begin(), more.end());
  return settings;
}

class Macros {
 public:
  explicit Macros(const ParsedCase& parsed);

  // For all that the text means: its values, its types and its shape.
  Settings behind(Range text) const;
  // For its shape: which statements it holds, and what they do to which variables. With `names`,
  // an #if counts only if its text could touch one of them.
  Settings shaping(Range text, const Settings* names = nullptr) const;
  // For whether the text at `offset` is compiled, given that the text at `seen_from` is.
  Settings enabling(uint32_t offset, uint32_t seen_from) const;
  // The macros named in the text that the source itself fixes to a whole number.
  Settings fixed_numbers_in(Range text) const;

  // Lines that stop the build unless the settings are as now, for the place `offset`. Nothing if
  // the preprocessor cannot tell.
  std::optional<std::string> guard(const Settings& settings, uint32_t offset) const;

  std::vector<testcase::Directive> directives_in(Range text) const;
  // Whether the text can be copied or dropped: no #if crosses its ends, and it defines nothing.
  bool is_self_contained(Range text) const;
  // Whether every #if branch around `offset` is also around `inner`.
  bool is_compiled_with(uint32_t offset, uint32_t inner) const;
  // `offset`, or else the start of the outermost #if that parts it from `inner`.
  uint32_t last_compiled_with(uint32_t offset, uint32_t inner) const;
  bool defines(std::string_view name) const {
    return options_.contains(name) || definitions_.contains(name);
  }

 private:
  struct Conditional {
    Range whole;  // from #if to #endif
    std::vector<Range> branches;
    std::vector<Range> conditions;
  };
  struct Definition {
    uint32_t offset = 0;
    Range body;  // with any parameters
    bool is_undef = false;
  };
  using Seen = std::set<std::string_view>;

  void read_directives();
  void read_types();
  void add_behind(Range text, uint32_t seen_from, Seen& seen, Settings& settings) const;
  void add_name(std::string_view name, uint32_t seen_from, Seen& seen, Settings& settings) const;
  void add_tested(const Conditional& conditional, Seen& seen, Settings& settings) const;
  void add_enabling(uint32_t offset, uint32_t seen_from, Seen& seen, Settings& settings) const;
  bool is_inert(std::string_view macro, int depth = 0) const;
  bool could_touch(Range text, const Settings& names) const;
  std::optional<std::string> guard_of(const std::string& setting, uint32_t offset) const;

  const ParsedCase& parsed_;
  std::vector<testcase::Directive> directives_;
  std::vector<Conditional> conditionals_;
  std::map<std::string, std::string, std::less<>> options_;
  std::map<std::string_view, std::vector<Definition>> definitions_;
  std::map<std::string_view, std::vector<Range>> types_;  // typedefs, tags and enumerators
};

}  // namespace clhunt::reducer
