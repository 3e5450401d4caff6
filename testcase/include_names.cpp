#include "testcase/include_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "testcase/input_error.hpp"
#include "testcase/limits.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using MacroStates = std::map<std::string, size_t>;

// A name may lack its quotes, since those of -DHEADER="a.h" go when the options are split.
std::optional<IncludeName> parse_include_name(std::string_view text) {
  const bool delimited = text.starts_with('"') || text.starts_with('<');
  if (delimited) {
    const bool angled = text[0] == '<';
    return IncludeName{std::string(text.substr(1, text.find(angled ? '>' : '"', 1) - 1)), angled};
  }
  if (text.empty() || is_identifier(text) || text.ends_with(')')) return std::nullopt;
  return IncludeName{std::string(text)};
}

std::string condition_for(const MacroStates& states) {
  std::vector<std::string> tests;
  for (const auto& [macro, state] : states)
    tests.push_back(fmt::format("CLHUNT_STATE_{} == {}", macro, state));
  return join_words(tests, " && ");
}

void add_include_name(std::vector<IncludeName>& names, std::string_view text,
                      const MacroStates& states) {
  std::optional<IncludeName> named = parse_include_name(text);
  if (!named) return;
  std::ranges::replace(named->name, '\\', '/');
  named->condition = condition_for(states);
  if (const auto same = std::ranges::find(names, named->name, &IncludeName::name);
      same != names.end()) {
    same->condition += " || " + named->condition;
  } else {
    names.push_back(std::move(*named));
  }
}

}  // namespace

IncludeNames::IncludeNames(const std::vector<Option>& options, std::set<std::string> tracked)
    : tracked_(std::move(tracked)) {
  for (const Option& option : options) {
    if (option.flag != "-D" && option.flag != "-U") continue;
    const std::string definition = definition_of(option);
    macros_[std::string(macro_name(definition))].states[0] = option.flag == "-D" ? definition : "";
  }
}

std::string IncludeNames::opening_lines() const {
  std::string lines;
  for (const std::string& name : tracked_)
    lines += fmt::format("#define CLHUNT_STATE_{} 0\n", name);
  return lines;
}

std::string IncludeNames::note(const Directive& directive, bool conditional) {
  if (directive.name != "define" && directive.name != "undef") return "";
  const std::string name(macro_name(directive.operand));
  Macro& macro = macros_[name];
  const auto [state, is_new] = macro.numbers.emplace(
      directive.name == "define" ? directive.operand : "", macro.states.size());
  if (is_new) macro.states.push_back(state->first);
  if (!conditional) macro.possible.clear();
  macro.possible.insert(state->second);
  if (!tracked_.contains(name)) return "";
  return fmt::format("\n#undef CLHUNT_STATE_{0}\n#define CLHUNT_STATE_{0} {1}\n", name,
                     state->second);
}

std::vector<IncludeName> IncludeNames::names_of(std::string_view operand) {
  std::vector<IncludeName> names;
  if (operand.starts_with('"') || operand.starts_with('<')) {
    add_include_name(names, operand, {});
    return names;
  }
  // An expansion takes the first state of each macro that it meets, and queues the others.
  std::vector<MacroStates> queued(1);
  for (size_t next = 0; next < queued.size(); ++next) {
    MacroStates chosen = queued[next];
    const auto lookup = [&](const std::string& name) -> std::string_view {
      const auto found = macros_.find(name);
      if (found == macros_.end()) return {};
      const Macro& macro = found->second;
      if (macro.possible.size() == 1) return macro.states[*macro.possible.begin()];
      if (chosen.emplace(name, *macro.possible.begin()).second) {
        deciding_.insert(name);
        for (auto other = std::next(macro.possible.begin()); other != macro.possible.end(); ++other)
          queued.emplace_back(chosen)[name] = *other;
      }
      if (queued.size() > kMaxIncludeNames) {
        throw InputError(
            fmt::format("this #include can be read in more than {} ways", kMaxIncludeNames));
      }
      return macro.states[chosen[name]];
    };
    const std::string text = expander_.expand(operand, lookup);
    add_include_name(names, text, chosen);
  }
  return names;
}

}  // namespace clhunt::testcase
