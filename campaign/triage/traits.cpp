#include "campaign/triage/traits.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "campaign/triage/api_traits.hpp"
#include "testcase/api/text.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/options.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::campaign {
namespace {

using testcase::Token;
using Tokens = std::span<const Token>;

constexpr const char* kEarlierCases = "earlier-cases";
constexpr const char* kLongRunning = "long-running";
constexpr size_t kMostTokensOfOneCall = 200;
constexpr uint64_t kStepsOfALongRun = 100'000;
// PoCL's compile time grows exponentially with them, so steering needs a word for it.
constexpr ptrdiff_t kManyBarriers = 8;

bool is_loop_word(std::string_view text) { return is_one_of(text, {"for", "while", "do"}); }
bool is_barrier(std::string_view text) { return text.ends_with("barrier"); }

// Without types and widths: convert_int4_sat_rte is convert_sat, and vload8 is vload.
std::string builtin_family(std::string_view name) {
  if (name.starts_with("convert_")) {
    if (name.find("_sat") != std::string_view::npos) return "convert_sat";
    return name.find("_rt") != std::string_view::npos ? "convert_rounded" : "convert";
  }
  // These share the reduction of their argument, and so its bugs.
  if (is_one_of(name, {"sin", "cos", "tan", "sincos", "half_sin", "half_cos", "half_tan"}))
    return "sin/cos/tan";
  if (is_one_of(name, {"sinpi", "cospi"})) return "sinpi/cospi";
  std::string family(name);
  if (name.starts_with("vload") || name.starts_with("vstore"))
    std::erase_if(family, [](unsigned char c) { return std::isdigit(c) != 0; });
  return family;
}

// Up to the semicolon or brace that ends the statement, with its else.
Tokens statement_at(Tokens tokens) {
  int depth = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    depth +=
        static_cast<int>(text == "(" || text == "{") - static_cast<int>(text == ")" || text == "}");
    const bool goes_on = at + 1 < tokens.size() && tokens[at + 1].text == "else";
    if (depth <= 0 && (text == ";" || text == "}") && !goes_on) return tokens.first(at + 1);
  }
  return tokens;
}

void add_control(Tokens tokens, Traits& traits) {
  const bool loop = is_loop_word(tokens.front().text);
  traits.insert(loop ? "loop" : "branch");
  for (const Token& inner : statement_at(tokens.subspan(1))) {
    if (loop && is_loop_word(inner.text)) traits.insert("nested-loop");
    if (is_barrier(inner.text)) traits.insert(loop ? "barrier-in-loop" : "barrier-in-branch");
    if (inner.text == "return") traits.insert("early-return");
  }
}

void add_type(NumericType type, Traits& traits) {
  traits.insert("type:" + std::string(name_of(type.scalar)));
  if (type.width > 1) traits.insert({"vector", "type:width" + std::to_string(type.width)});
  if (is_floating(type.scalar)) traits.insert("floating");
  if (byte_size(type.scalar) != 4) traits.insert(byte_size(type.scalar) < 4 ? "narrow" : "64-bit");
}

void add_call(std::string_view name, Traits& traits) {
  if (name.starts_with("as_") || name.starts_with("convert_")) {
    const std::string_view target = name.substr(name.find('_') + 1);
    if (const auto type = parse_numeric_type(target.substr(0, target.find('_'))))
      add_type(*type, traits);
  }
  if (is_barrier(name)) {
    traits.insert("barrier");
  } else if (name.starts_with("as_") || builtin_family(name) == "convert") {
    traits.insert("operator:" + std::string(name.substr(0, name.find('_'))));
  } else if (!name.starts_with("get_") || name.starts_with("get_image") ||
             name.find("sub_group") != std::string_view::npos) {
    traits.insert("call:" + builtin_family(name));
  }
}

void add_word(Tokens tokens, const std::set<std::string_view>& functions, Traits& traits) {
  const std::string_view word = tokens.front().text;
  if (is_loop_word(word) || word == "if" || word == "switch") add_control(tokens, traits);
  if (const std::optional<NumericType> type = parse_numeric_type(word)) {
    add_type(*type, traits);
  } else if (is_one_of(word, {"switch", "goto", "continue", "struct", "union", "volatile", "local",
                              "constant"})) {
    traits.emplace(word);
  } else if (tokens.size() > 1 && tokens[1].text == "(" && !functions.contains(word) &&
             !word.starts_with("__") && !is_loop_word(word) &&
             !is_one_of(word, {"if", "else", "return", "case", "sizeof", "reqd_work_group_size"})) {
    add_call(word, traits);
  }
}

std::set<std::string_view> functions_defined(Tokens tokens) {
  std::set<std::string_view> names;
  int depth = 0;
  for (size_t at = 1; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    const Token& before = tokens[at - 1];
    if (text == "(" && depth == 0 && before.kind == testcase::TokenKind::Identifier &&
        !before.text.starts_with("__"))
      names.insert(before.text);
    depth +=
        static_cast<int>(text == "(" || text == "{") - static_cast<int>(text == ")" || text == "}");
  }
  return names;
}

bool is_detail(const std::string& trait) {
  return trait.starts_with("type:") || trait.starts_with("operator:");
}
bool is_kind_of_type(const std::string& trait) {
  return is_one_of(trait, {"vector", "floating", "narrow", "64-bit"});
}

bool is_computing_call(const std::string& trait) {
  return trait.starts_with("call:") &&
         !is_one_of(trait,
                    {"call:vload", "call:vstore", "call:select", "call:shuffle", "call:shuffle2",
                     "call:min", "call:max", "call:clamp", "call:any", "call:all"});
}

bool names_a_builtin(const Traits& traits) {
  return std::ranges::any_of(traits,
                             [](const std::string& trait) { return trait.starts_with("call:"); });
}

}  // namespace

void note_steps(Case& test, uint64_t steps) {
  std::erase_if(test.notes, [](const Note& note) { return note.key == kLongRunning; });
  for (const size_t size : test.launch.global) steps /= std::max<size_t>(size, 1);
  if (steps >= kStepsOfALongRun)
    set_note(test, kLongRunning, std::to_string(steps) + " steps for each work-item");
}

Traits traits_of(const Case& test) {
  if (api::is_api_case(test)) return api_traits_of(test);
  const std::vector<Token> all = testcase::tokenize(test.source);
  const std::set<std::string_view> functions = functions_defined(all);
  Traits traits;
  for (Tokens rest = all; !rest.empty(); rest = rest.subspan(1)) {
    const Token& token = rest.front();
    if (token.in_directive) continue;
    if (token.kind == testcase::TokenKind::Identifier) add_word(rest, functions, traits);
    if (token.text == "=" && rest.size() > 1 && rest[1].text == "{") traits.insert("initialiser");
    if (is_one_of(token.text, {"/", "%", "<<", ">>", "?", "&&", "||", "/=", "%=", "<<=", ">>="})) {
      traits.insert("operator:" + std::string(token.text.substr(0, token.text.find('='))));
    }
  }
  if (!test.earlier.empty()) traits.insert(kEarlierCases);
  if (find_note(test, kLongRunning)) traits.insert(kLongRunning);
  if (functions.size() > 1) traits.insert("helper");
  if (std::ranges::count_if(all, is_barrier, &Token::text) >= kManyBarriers)
    traits.insert("many-barriers");
  for (const testcase::Option& option : testcase::split_options(test.options)) {
    if (option.value.empty() && !option.flag.starts_with("-cl-std"))
      traits.insert("option:" + option.flag);
  }
  if (test.route != BuildRoute::Direct)
    traits.insert(test.route == BuildRoute::ThroughBinary ? "build:binary" : "build:link");
  return traits;
}

Traits cause_of(const Case& reduced) {
  if (api::is_api_case(reduced)) return api_cause_of(reduced);
  Traits traits = traits_of(reduced);
  // What else is left beside such a call mostly serves to keep its arguments from being folded.
  if (!traits.contains("barrier") && std::ranges::any_of(traits, is_computing_call)) {
    std::erase_if(traits, [](const std::string& trait) {
      return !is_computing_call(trait) && trait != kEarlierCases && !trait.starts_with("option:") &&
             !trait.starts_with("build:");
    });
  }
  if (names_a_builtin(traits) || has_barrier_under_control(traits))
    std::erase_if(traits, is_kind_of_type);
  const auto is_plain = [](const std::string& trait) {
    return is_detail(trait) || is_kind_of_type(trait);
  };
  if (!std::ranges::all_of(traits, is_plain)) std::erase_if(traits, is_detail);
  return traits;
}

Traits evident_cause_of(const Case& test) {
  if (api::is_api_case(test) || testcase::tokenize(test.source).size() > kMostTokensOfOneCall)
    return {};
  const Traits traits = traits_of(test);
  const bool is_straight =
      !traits.contains("loop") && !traits.contains("branch") && !traits.contains("barrier");
  return is_straight && std::ranges::count_if(traits, is_computing_call) == 1 ? cause_of(test)
                                                                              : Traits{};
}

bool has_barrier_under_control(const Traits& traits) {
  return traits.contains("barrier-in-branch") || traits.contains("barrier-in-loop") ||
         (traits.contains("barrier") && traits.contains("early-return"));
}

bool explains(const Traits& cause, const Traits& traits) {
  // Drivers cut long loops short, which is another bug than any that a short loop shows.
  if (traits.contains(kLongRunning) && !cause.contains(kLongRunning) && !names_a_builtin(cause))
    return false;
  return !cause.empty() && std::ranges::includes(traits, cause);
}

std::string joined(const Traits& traits) {
  std::string text;
  for (const std::string& trait : traits) text += (text.empty() ? "" : " ") + trait;
  return text;
}

}  // namespace clhunt::campaign
