#include "reducer/rewrites/macros.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "testcase/options.hpp"

namespace clhunt::reducer {
namespace {

Range line_range(const testcase::Directive& directive) {
  return {static_cast<uint32_t>(directive.begin), static_cast<uint32_t>(directive.end)};
}

bool holds_offset(Range range, uint32_t offset) {
  return range.begin <= offset && offset < range.end;
}

bool is_arithmetic_sign(const Token& token) {
  return token.kind == TokenKind::Punctuation && token.text != "++" && token.text != "--" &&
         token.text.find_first_not_of("()+-*/%<>&|^~") == std::string_view::npos;
}

// Such that #if can work it out.
bool is_whole_number(std::span<const Token> tokens) {
  const auto is_digits = [](const Token& token) {
    const bool is_hex = token.text.starts_with("0x") || token.text.starts_with("0X");
    return token.kind == TokenKind::Number &&
           token.text.find_first_of(is_hex ? ".pP" : ".eEfFhH") == std::string_view::npos;
  };
  return std::ranges::any_of(tokens, is_digits) &&
         std::ranges::all_of(tokens, [&](const Token& token) {
           return is_digits(token) || is_arithmetic_sign(token);
         });
}

// The compiler defines these, by the device and the language version.
bool is_predefined(std::string_view name) {
  return name.starts_with("__") || name.starts_with("cl_") || name.starts_with("cles_") ||
         name.starts_with("CL_") || name.starts_with("FP_FAST_");
}

}  // namespace

Macros::Macros(const ParsedCase& parsed)
    : parsed_(parsed), directives_(testcase::find_directives(parsed.test().source).list) {
  for (const testcase::Option& option : testcase::split_options(parsed.test().options)) {
    const size_t equals = option.value.find('=');
    const std::string name = option.value.substr(0, option.value.find_first_of("=("));
    if (option.flag == "-U") options_.erase(name);
    if (option.flag != "-D") continue;
    options_[name] = equals == std::string::npos
                         ? "1"
                         : option.value.substr(equals == name.size() ? equals + 1 : name.size());
  }
  read_directives();
  read_types();
}

void Macros::read_directives() {
  std::vector<Conditional> open;
  for (const testcase::Directive& directive : directives_) {
    const Range line = line_range(directive);
    const Range operand = {line.end - static_cast<uint32_t>(directive.operand.size()), line.end};
    const bool opens = directive.name.starts_with("if");
    if (directive.name == "define" || directive.name == "undef") {
      const Token name = parsed_.token_after(operand.begin);
      definitions_[name.text].push_back(
          {line.begin, {range_of(name).end, line.end}, directive.name == "undef"});
    }
    if (opens) open.push_back({line});
    if (open.empty() || !(opens || directive.name.starts_with("el") || directive.name == "endif"))
      continue;
    Conditional& innermost = open.back();
    if (!opens) innermost.branches.back().end = line.begin;
    innermost.whole.end = line.end;
    if (directive.name == "endif") {
      conditionals_.push_back(std::move(innermost));
      open.pop_back();
    } else {
      innermost.branches.push_back({line.end, line.end});
      innermost.conditions.push_back(operand);
    }
  }
  // An include guard is no setting: #ifndef X, and at once #define X as nothing.
  std::erase_if(conditionals_, [&](const Conditional& conditional) {
    const std::span<const Token> start = parsed_.tokens_in(conditional.whole);
    return conditional.branches.size() == 1 && start.size() > 6 && start[1].text == "ifndef" &&
           start[4].text == "define" && start[5].text == start[2].text &&
           !options_.contains(start[2].text) && start.size() > 8 &&
           std::ranges::all_of(definitions_[start[2].text], [&](const Definition& definition) {
             return definition.body.empty();
           });
  });
}

void Macros::read_types() {
  for (const Decl& decl : parsed_.tree().decls) {
    const bool is_type = decl.kind == DeclKind::Typedef || decl.kind == DeclKind::Struct ||
                         decl.kind == DeclKind::Union || decl.kind == DeclKind::Enum;
    if (is_type) types_[decl.name].push_back(decl.place.range);
    if (decl.kind == DeclKind::Enumerator)
      types_[decl.name].push_back(
          (decl.parent == DeclId::None ? decl : parsed_[decl.parent]).place.range);
  }
}

void Macros::add_behind(Range text, uint32_t seen_from, Seen& seen, Settings& settings) const {
  for (const Token& token : parsed_.tokens_in(text)) {
    if (token.kind == TokenKind::Identifier) add_name(token.text, seen_from, seen, settings);
    // Pasting can make any macro's name.
    if (token.text != "##") continue;
    for (const auto& [name, value] : options_) settings.insert(name);
  }
  for (const Conditional& conditional : conditionals_) {
    if (holds_offset(text, conditional.whole.begin) ||
        holds_offset(text, conditional.whole.end - 1))
      add_tested(conditional, seen, settings);
  }
}

void Macros::add_name(std::string_view name, uint32_t seen_from, Seen& seen,
                      Settings& settings) const {
  if (!seen.insert(name).second) return;
  if (options_.contains(name)) settings.emplace(name);
  if (const auto macro = definitions_.find(name); macro != definitions_.end()) {
    for (const Definition& definition : macro->second) {
      add_enabling(definition.offset, seen_from, seen, settings);
      add_behind(definition.body, seen_from, seen, settings);
    }
  }
  if (const auto type = types_.find(name); type != types_.end()) {
    for (const Range declaration : type->second) {
      add_enabling(declaration.begin, seen_from, seen, settings);
      add_behind(declaration, seen_from, seen, settings);
    }
  }
}

void Macros::add_tested(const Conditional& conditional, Seen& seen, Settings& settings) const {
  for (const Range condition : conditional.conditions) {
    for (const Token& token : parsed_.tokens_in(condition)) {
      if (token.kind != TokenKind::Identifier || token.text == "defined") continue;
      const auto macro = definitions_.find(token.text);
      const auto fixes_it = [&](const Definition& definition) {
        return definition.offset < condition.begin &&
               is_compiled_with(definition.offset, condition.begin);
      };
      if (macro == definitions_.end() || std::ranges::none_of(macro->second, fixes_it))
        settings.emplace(token.text);
      add_name(token.text, condition.begin, seen, settings);
    }
  }
}

void Macros::add_enabling(uint32_t offset, uint32_t seen_from, Seen& seen,
                          Settings& settings) const {
  for (const Conditional& conditional : conditionals_) {
    const auto separates = [&](Range branch) {
      return holds_offset(branch, offset) && !holds_offset(branch, seen_from);
    };
    if (std::ranges::any_of(conditional.branches, separates))
      add_tested(conditional, seen, settings);
  }
}

Settings Macros::behind(Range text) const {
  Seen seen;
  Settings settings;
  add_behind(text, text.begin, seen, settings);
  return settings;
}

Settings Macros::enabling(uint32_t offset, uint32_t seen_from) const {
  Seen seen;
  Settings settings;
  add_enabling(offset, seen_from, seen, settings);
  return settings;
}

// Whether each definition of the macro is a constant or a type.
bool Macros::is_inert(std::string_view macro, int depth) const {
  constexpr int kDeepest = 8;
  const auto is_plain = [&](std::span<const Token> tokens) {
    return !std::ranges::all_of(tokens, is_arithmetic_sign) &&
           std::ranges::all_of(tokens, [&](const Token& token) {
             if (token.kind != TokenKind::Identifier)
               return token.kind != TokenKind::Punctuation || is_arithmetic_sign(token);
             if (options_.contains(token.text) || definitions_.contains(token.text))
               return depth < kDeepest && is_inert(token.text, depth + 1);
             return parse_numeric_type(token.text) || types_.contains(token.text) ||
                    token.text == "unsigned";
           });
  };
  const auto given = options_.find(macro);
  if (given != options_.end() && !is_plain(testcase::tokenize(given->second))) return false;
  const auto defined = definitions_.find(macro);
  return defined == definitions_.end() ||
         std::ranges::all_of(defined->second, [&](const Definition& definition) {
           return definition.is_undef || is_plain(parsed_.tokens_in(definition.body));
         });
}

bool Macros::could_touch(Range text, const Settings& names) const {
  return std::ranges::any_of(parsed_.tokens_in(text), [&](const Token& token) {
    return token.kind == TokenKind::Identifier &&
           (names.contains(token.text) || !is_inert(token.text));
  });
}

Settings Macros::shaping(Range text, const Settings* names) const {
  Seen seen;
  Settings settings;
  for (const Conditional& conditional : conditionals_) {
    const bool is_inside = holds_offset(text, conditional.whole.begin) ||
                           holds_offset(text, conditional.whole.end - 1);
    if (is_inside && (names == nullptr || could_touch(conditional.whole, *names)))
      add_tested(conditional, seen, settings);
  }
  Seen expanded;
  for (std::vector<Range> pending = {text}; !pending.empty();) {
    const Range next = pending.back();
    pending.pop_back();
    for (const Token& token : parsed_.tokens_in(next)) {
      if (token.kind != TokenKind::Identifier || !expanded.insert(token.text).second ||
          is_inert(token.text))
        continue;
      if (options_.contains(token.text)) settings.emplace(token.text);
      const auto macro = definitions_.find(token.text);
      if (macro == definitions_.end()) continue;
      for (const Definition& definition : macro->second) {
        add_enabling(definition.offset, text.begin, seen, settings);
        pending.push_back(definition.body);
      }
    }
  }
  return settings;
}

Settings Macros::fixed_numbers_in(Range text) const {
  Settings numbers;
  for (const Token& token : parsed_.tokens_in(text)) {
    const auto macro = definitions_.find(token.text);
    if (macro != definitions_.end() && macro->second.size() == 1 &&
        is_compiled_with(macro->second[0].offset, text.begin) &&
        is_whole_number(parsed_.tokens_in(macro->second[0].body)))
      numbers.emplace(token.text);
  }
  return numbers;
}

std::optional<std::string> Macros::guard_of(const std::string& setting, uint32_t offset) const {
  const auto given = options_.find(setting);
  std::optional<std::string> value;
  if (given != options_.end()) value = given->second;
  if (const auto macro = definitions_.find(setting); macro != definitions_.end()) {
    // The source may fix the macro, or give it a default. More than that is not followed.
    const Definition& only = macro->second.front();
    if (macro->second.size() > 1 || only.is_undef || only.offset > offset) return std::nullopt;
    const Settings conditions = enabling(only.offset, offset);
    if (!conditions.empty() && conditions != Settings{setting}) return std::nullopt;
    const std::span<const Token> body = parsed_.tokens_in(only.body);
    if (conditions.empty() || !value)
      value = body.empty() ? "" : parsed_.text(Range{range_of(body[0]).begin, only.body.end});
  }
  if (!value && is_predefined(setting)) return std::nullopt;
  if (!value)
    return fmt::format("#ifdef {0}\n#error \"this workaround holds only without {0}\"\n#endif\n",
                       setting);
  const std::vector<Token> tokens = testcase::tokenize(*value);
  // The preprocessor cannot compare words, but it can paste one onto a name that is defined.
  if (tokens.size() == 1 && parse_numeric_type(tokens[0].text) && !defines(tokens[0].text)) {
    return fmt::format(
        "#define WORKAROUND_PASTE(a, b) a##b\n#define WORKAROUND_JOIN(a, b) WORKAROUND_PASTE(a, "
        "b)\n"
        "#define WORKAROUND_{0}_IS_{1} 1\n#if !WORKAROUND_JOIN(WORKAROUND_{0}_IS_, {0})\n"
        "#error \"this workaround holds only where {0} is {1}\"\n#endif\n",
        setting, tokens[0].text);
  }
  if (!is_whole_number(tokens)) return std::nullopt;
  std::string number;
  for (const Token& token : tokens) number.append(number.empty() ? "" : " ").append(token.text);
  return fmt::format(
      "#if !defined({0}) || ({0}) != {1}\n#error \"this workaround holds only for {0} == "
      "{1}\"\n#endif\n",
      setting, tokens.size() > 1 ? '(' + number + ')' : number);
}

std::optional<std::string> Macros::guard(const Settings& settings, uint32_t offset) const {
  std::string lines;
  for (const std::string& setting : settings) {
    const std::optional<std::string> more = guard_of(setting, offset);
    if (!more) return std::nullopt;
    lines += *more;
  }
  return lines;
}

std::vector<testcase::Directive> Macros::directives_in(Range text) const {
  return {std::ranges::lower_bound(directives_, text.begin, {}, &testcase::Directive::begin),
          std::ranges::lower_bound(directives_, std::max(text.begin, text.end), {},
                                   &testcase::Directive::begin)};
}

bool Macros::is_self_contained(Range text) const {
  int depth = 0;
  for (const testcase::Directive& directive : directives_in(text)) {
    const bool continues = directive.name.starts_with("el") || directive.name == "endif";
    if (directive.name == "define" || directive.name == "undef" || (continues && depth == 0))
      return false;
    depth += directive.name.starts_with("if") ? 1 : directive.name == "endif" ? -1 : 0;
  }
  return depth == 0;
}

bool Macros::is_compiled_with(uint32_t offset, uint32_t inner) const {
  return last_compiled_with(offset, inner) == offset;
}

uint32_t Macros::last_compiled_with(uint32_t offset, uint32_t inner) const {
  uint32_t start = offset;
  for (const Conditional& conditional : conditionals_) {
    for (const Range branch : conditional.branches) {
      if (holds_offset(branch, offset) && !holds_offset(branch, inner))
        start = std::min(start, conditional.whole.begin);
    }
  }
  return start;
}

}  // namespace clhunt::reducer
