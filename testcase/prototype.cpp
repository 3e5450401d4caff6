#include "testcase/prototype.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <span>
#include <unordered_set>

#include "testcase/directives.hpp"
#include "testcase/input_error.hpp"
#include "testcase/macros.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

using TokenSpan = std::span<const Token>;

bool is_keyword(const Token& token, std::string_view keyword) {
  return token.text.substr(token.text.starts_with("__") ? 2 : 0) == keyword;
}

// The index past the bracket that closes the one at `open`.
size_t past_brackets(TokenSpan tokens, size_t open) {
  int depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    if (tokens[at].in_directive) continue;
    if (tokens[at].text == "(" || tokens[at].text == "[") ++depth;
    if ((tokens[at].text == ")" || tokens[at].text == "]") && --depth == 0) return at + 1;
  }
  return tokens.size();
}

std::vector<Token> without_attributes(TokenSpan tokens) {
  std::vector<Token> kept;
  for (size_t at = 0; at < tokens.size();) {
    if (tokens[at].text == "__attribute__" || tokens[at].text == "__attribute") {
      at = past_brackets(tokens, at + 1);
    } else {
      kept.push_back(tokens[at++]);
    }
  }
  return kept;
}

// The macros that could stand for a name or for several parameters.
std::unordered_set<std::string_view> find_macro_names(TokenSpan tokens) {
  std::unordered_set<std::string_view> names;
  for (size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at - 2].text == "#" && tokens[at - 1].text == "define")
      names.insert(tokens[at].text);
  }
  return names;
}

Parameter read_parameter(TokenSpan tokens) {
  Parameter parameter;
  bool constant = false;
  bool image = false;
  bool writable = false;
  bool is_unsigned_type = false;
  for (const Token& token : tokens) {
    if (token.text == "*" || token.text == "[") parameter.pointer = true;
    if (token.text == "[") break;
    if (token.kind != TokenKind::Identifier) continue;
    if (!is_keyword(token, "restrict") && token.text != "const") parameter.name = token.text;
    if (parameter.pointer) continue;
    constant |= token.text == "const" || is_keyword(token, "constant");
    parameter.local |= is_keyword(token, "local");
    image |= token.text.starts_with("image") && token.text.ends_with("_t");
    // Anything but these before an image may be a macro for write_only.
    writable |= !image && token.text != "const" && !is_keyword(token, "read_only") &&
                !is_keyword(token, "global");
    is_unsigned_type |= token.text == "unsigned";
    if (!parameter.type) parameter.type = parse_numeric_type(token.text);
  }
  if (is_unsigned_type) {
    parameter.type = NumericType{unsigned_of(parameter.type.value_or(NumericType{}).scalar)};
  }
  parameter.read_only = parameter.pointer ? constant : image && !writable;
  return parameter;
}

KernelPrototype read_prototype(std::string_view name, TokenSpan list,
                               const std::unordered_set<std::string_view>& macros) {
  KernelPrototype kernel{std::string(name)};
  std::vector<Token> piece;
  const auto finish_parameter = [&] {
    if (piece.empty() || (piece.size() == 1 && piece[0].text == "void")) return;
    kernel.parameters.push_back(read_parameter(piece));
    if (piece.size() == 1 || macros.contains(kernel.parameters.back().name)) kernel.certain = false;
    // A macro in front of a whole declaration may hold further parameters.
    if (macros.contains(piece[0].text) && piece.size() > 2 && piece[1].text != "*") {
      kernel.certain = false;
    }
    piece.clear();
  };
  int depth = 0;
  for (const Token& token : list) {
    if (token.in_directive || token.text == "(") kernel.certain = false;
    if (token.in_directive) continue;
    depth += token.text == "(" ? 1 : token.text == ")" ? -1 : 0;
    if (token.text == "," && depth == 0) {
      finish_parameter();
    } else {
      piece.push_back(token);
    }
  }
  finish_parameter();
  return kernel;
}

// 2 for the name "#2"; nothing for an ordinary name.
std::optional<size_t> position_of(std::string_view argument_name) {
  if (!argument_name.starts_with('#') || !is_decimal(argument_name.substr(1))) return std::nullopt;
  size_t position = SIZE_MAX;
  std::from_chars(argument_name.data() + 1, argument_name.data() + argument_name.size(), position);
  return position;
}

std::vector<Binding> bind_to(const KernelPrototype& kernel, const KernelRun& test) {
  const std::vector<const Argument*> matched = match_arguments(kernel, test);
  std::vector<Binding> bindings;
  for (size_t position = 0; position < matched.size(); ++position) {
    const Parameter& parameter = kernel.parameters[position];
    if (matched[position] != nullptr) {
      bindings.push_back({static_cast<size_t>(matched[position] - test.arguments.data()),
                          parameter.read_only && kernel.certain});
    } else if (kernel.certain) {
      throw InputError(fmt::format("parameter '{}' of kernel '{}' has no @arg line or --arg",
                                   parameter.name, kernel.name));
    }
  }
  return bindings;
}

std::vector<Binding> bind_as_listed(const KernelRun& test) {
  std::vector<Binding> bindings(test.arguments.size(), {test.arguments.size(), false});
  for (size_t index = 0; index < bindings.size(); ++index) {
    const size_t position = position_of(test.arguments[index].name).value_or(index);
    if (position >= bindings.size() || bindings[position].argument != bindings.size()) {
      throw InputError(
          fmt::format("the arguments of '{}' do not fill positions #0 to #{} once each",
                      test.kernel, bindings.size() - 1));
    }
    bindings[position] = {index, test.arguments[index].read_only.value_or(false)};
  }
  return bindings;
}

}  // namespace

std::set<std::string> kernel_macros(std::string_view source, std::string_view options) {
  std::multimap<std::string, std::string> users;  // of each word
  const auto note = [&users](std::string_view definition) {
    for (const Token& token : tokenize(definition)) {
      if (token.kind == TokenKind::Identifier) users.emplace(token.text, macro_name(definition));
    }
  };
  for (const Option& option : split_options(options)) {
    if (option.flag == "-D") note(definition_of(option));
  }
  for (const Directive& directive : find_directives(source).list) {
    if (directive.name == "define") note(directive.operand);
  }
  std::set<std::string> macros;
  for (std::vector<std::string> words = {"kernel", "__kernel"}; !words.empty();) {
    auto [user, end] = users.equal_range(words.back());
    words.pop_back();
    for (; user != end; ++user) {
      if (macros.insert(user->second).second) words.push_back(user->second);
    }
  }
  return macros;
}

std::vector<KernelPrototype> find_kernels(std::string_view source) {
  const std::vector<Token> all = tokenize(source);
  const auto macros = find_macro_names(all);
  const std::vector<Token> tokens = without_attributes(all);
  const std::set<std::string> keywords =
      macros.empty() ? std::set<std::string>() : kernel_macros(source);
  std::vector<KernelPrototype> kernels;
  bool after_keyword = false;
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at].in_directive) continue;
    // A macro that takes arguments may well make the whole kernel.
    after_keyword |=
        is_keyword(tokens[at], "kernel") ||
        (tokens[at + 1].text != "(" && keywords.contains(std::string(tokens[at].text)));
    if (tokens[at].text == ";" || tokens[at].text == "{") after_keyword = false;
    if (!after_keyword || tokens[at + 1].text != "(") continue;
    const size_t end = past_brackets(tokens, at + 1);
    size_t next = end;
    while (next < tokens.size() && tokens[next].in_directive) ++next;
    const bool defined =
        next < tokens.size() && (tokens[next].text == "{" || is_keyword(tokens[next], "kernel"));
    if (defined && tokens[at].kind == TokenKind::Identifier && !macros.contains(tokens[at].text)) {
      const TokenSpan list = TokenSpan(tokens).subspan(at + 2, end - at - 3);
      kernels.push_back(read_prototype(tokens[at].text, list, macros));
    }
    at = end - 1;
  }
  return kernels;
}

const Argument* argument_for(const KernelRun& test, std::string_view parameter, size_t position) {
  const Argument* named = find_argument(test, parameter);
  return named != nullptr ? named : find_argument(test, fmt::format("#{}", position));
}

std::vector<const Argument*> match_arguments(const KernelPrototype& kernel, const KernelRun& test) {
  std::vector<const Argument*> matched;
  std::vector<std::string> names;
  for (const Parameter& parameter : kernel.parameters) {
    const Argument* argument = argument_for(test, parameter.name, matched.size());
    // The branches of an #if may each declare it.
    matched.push_back(std::ranges::count(matched, argument) == 0 ? argument : nullptr);
    names.push_back(parameter.name);
  }
  for (const Argument& argument : test.arguments) {
    if (std::ranges::count(matched, &argument) != 0) continue;
    if (const size_t at = position_of(argument.name).value_or(SIZE_MAX); at < names.size())
      throw InputError(fmt::format("the parameter {} has two arguments", names[at]));
    throw InputError(fmt::format("the kernel {} has no parameter {}; its parameters are: {}",
                                 kernel.name, argument.name,
                                 names.empty() ? "none" : join_words(names, ", ")));
  }
  return matched;
}

std::vector<Binding> bind_arguments(const KernelRun& test) {
  const auto is_bound = [](const Argument& each) { return each.read_only.has_value(); };
  if (!test.arguments.empty() && std::ranges::all_of(test.arguments, is_bound))
    return bind_as_listed(test);
  std::optional<std::vector<Binding>> agreed;
  std::optional<std::string> refusal;
  bool hidden = false;
  const bool positional = std::ranges::any_of(
      test.arguments, [](const Argument& each) { return position_of(each.name).has_value(); });
  for (const KernelPrototype& kernel : find_kernels(test.source)) {
    if (kernel.name != test.kernel) continue;
    hidden |= !kernel.certain;
    if (positional && !kernel.certain) continue;
    try {
      std::vector<Binding> bindings = bind_to(kernel, test);
      if (agreed && *agreed != bindings) return bind_as_listed(test);  // #if variants differ
      agreed = std::move(bindings);
    } catch (const InputError& error) {
      refusal = error.what();
    }
  }
  if (agreed) return std::move(*agreed);
  if (refusal && !hidden) throw InputError(*refusal);
  return bind_as_listed(test);
}

}  // namespace clhunt::testcase
