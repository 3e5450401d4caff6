#include "reducer/rewrites/builtin_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "oracle/builtins/pure/builtin.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/source/spelling.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

constexpr std::string_view kNumberNames = "xyz";

// Nothing unless it takes up to three numbers and perhaps a pointer to a number.
std::optional<Signature> signature_of(const Tree& tree, const Expr& call) {
  Signature signature{call.text};
  const Type& result = tree[call.type];
  if (result.kind == TypeKind::Numeric) signature.result = result.numeric;
  for (const ExprId operand : call.operands) {
    const Type& type = tree.type_of(operand);
    if (!signature.pointer.empty()) return {};
    if (type.kind == TypeKind::Numeric) {
      signature.numbers.push_back(type.numeric);
    } else if (type.kind == TypeKind::Pointer && tree[type.element].kind == TypeKind::Numeric) {
      signature.pointee = tree[type.element].numeric;
      signature.pointer = type.spelling;
    } else {
      return {};
    }
  }
  if (signature.numbers.empty() || signature.numbers.size() > kNumberNames.size()) return {};
  return signature;
}

// True is -1 in a vector and 1 in a scalar.
bool gives_truth(const std::string& name) { return name.starts_with("is") || name == "signbit"; }
bool joins_lanes(const std::string& name) { return name == "any" || name == "all"; }

}  // namespace

int Signature::width() const {
  return std::max(result ? result->width : 1,
                  std::ranges::max(numbers, {}, &NumericType::width).width);
}

std::vector<std::string> builtin_groups(const std::string& name) {
  const std::optional<TypeWord> word = parse_type_word(name);
  if (!word) return {name};
  if (word->prefix == "as_") return {"as_T"};
  if (word->prefix != "convert_") {
    return {std::string(name.starts_with("vload") ? "vload" : "vstore") +
            (word->prefix.ends_with("half") ? "_halfN" : "N")};
  }
  std::vector<std::string> groups;
  if (word->suffix.starts_with("_sat")) groups.emplace_back("convert_T_sat");
  if (word->suffix.find("_rt") != std::string_view::npos) groups.emplace_back("convert_T_rtX");
  if (groups.empty()) groups.emplace_back("convert_T");
  return groups;
}

Settings behind_overload(const ParsedCase& parsed, const Macros& macros, ExprId call) {
  Settings settings = behind_type(parsed, macros, call);
  settings += macros.shaping(parsed.range(call));
  // These scalars have a say even beside a pointer.
  const std::vector<ExprId>& operands = parsed[call].operands;
  if (parsed[call].text.starts_with("vstore")) settings += behind_type(parsed, macros, operands[0]);
  if (parsed[call].text == "printf") {
    for (const ExprId operand : operands) settings += behind_type(parsed, macros, operand);
  }
  return settings;
}

std::string helper_name(const ParsedCase& parsed, std::string stem) {
  while (parsed.has_word(stem)) stem += '_';
  return stem;
}

Helper helper_for(const ParsedCase& parsed, std::string_view prefix, const Signature& call,
                  std::string body) {
  std::string name = fmt::format("{}_{}", prefix, call.name);
  std::string parameters;
  const bool has_one_type =
      std::ranges::count(call.numbers, call.numbers[0]) == std::ssize(call.numbers);
  for (size_t index = 0; index < call.numbers.size(); ++index) {
    const std::string type = name_of(call.numbers[index]);
    if (index == 0 || !has_one_type) name += '_' + type;
    parameters += fmt::format("{}{} {}", index == 0 ? "" : ", ", type, kNumberNames[index]);
  }
  if (!call.pointer.empty()) {
    parameters += ", " + call.pointer + 'p';
    for (const Token& word : testcase::tokenize(call.pointer)) {
      if (word.kind == TokenKind::Identifier && word.text != "const")
        name.append("_").append(word.text);
    }
  }
  name = helper_name(parsed, name);
  return {name,
          fmt::format("{} {}({})", call.result ? name_of(*call.result) : "void", name, parameters),
          std::move(body)};
}

std::optional<Signature> for_one_lane(const Signature& call) {
  Signature lane = call;
  if (const auto word = parse_type_word(call.name); word && word->prefix == "convert_") {
    lane.name = word->spell_with({word->type.scalar, 1});
  } else {
    const oracle::Builtin* builtin = oracle::find_builtin(call.name, call.numbers[0].scalar);
    if (builtin == nullptr || builtin->family == oracle::Family::Geometric ||
        builtin->family == oracle::Family::Shuffle)
      return {};
  }
  lane.result = {gives_truth(call.name) ? Scalar::Int : call.result.value().scalar, 1};
  for (NumericType& type : lane.numbers) type.width = 1;
  lane.pointee.width = 1;
  if (!call.pointer.empty()) lane.pointer = "private " + name_of(lane.pointee) + " *";
  return lane;
}

std::string lane_by_lane(const Signature& call, const std::string& callee) {
  const NumericType result = call.result.value();
  const auto one_call = [&](const std::string& swizzle, int lane) {
    std::string operands;
    for (size_t index = 0; index < call.numbers.size(); ++index) {
      const NumericType type = call.numbers[index];
      std::string operand = kNumberNames[index] + (type.width == 1 ? "" : swizzle);
      // A vector selects by its top bits, and a scalar by being other than zero.
      if (call.name == "select" && index == 2)
        operand = fmt::format("({})({} >> {})", name_of(type.scalar), operand,
                              bit_width(type.scalar) - 1);
      operands += (index == 0 ? "" : ", ") + operand;
    }
    if (!call.pointer.empty()) operands += fmt::format(", &second[{}]", lane);
    return fmt::format("{}{}({})", gives_truth(call.name) ? "-" : "", callee, operands);
  };
  if (joins_lanes(call.name))
    return "return " + for_lanes(call.width(), call.name == "any" ? " | " : " & ", one_call) + ';';
  if (call.pointer.empty()) return "return " + vector_of(result, one_call) + ';';
  return fmt::format(
      "{} second[{}];\nconst {} result = {};\n*p = {};\nreturn result;",
      name_of(call.pointee.scalar), call.width(), name_of(result), vector_of(result, one_call),
      vector_of(call.pointee,
                [](const std::string&, int lane) { return fmt::format("second[{}]", lane); }));
}

std::string for_lanes(int width, std::string_view separator,
                      const std::function<std::string(const std::string&, int)>& lane_text) {
  constexpr size_t kLongLine = 80;
  std::string text;
  for (int lane = 0; lane < width; ++lane) {
    const std::string next =
        lane_text(width == 1 ? "" : "." + spell_swizzle({static_cast<uint8_t>(lane)}, width), lane);
    if (lane > 0) text += separator;
    if (text.ends_with(' ') && text.size() - (text.rfind('\n') + 1) + next.size() > kLongLine)
      text.replace(text.size() - 1, 1, "\n    ");
    text += next;
  }
  return text;
}

std::string vector_of(NumericType type,
                      const std::function<std::string(const std::string&, int)>& lane_text) {
  return fmt::format("({})({})", name_of(type), for_lanes(type.width, ", ", lane_text));
}

Rewrites replace_calls(const ParsedCase& parsed, const Macros& macros, std::string_view description,
                       std::string_view family, CallReplacer* replacer) {
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& call = parsed[id];
    if (call.kind != ExprKind::BuiltinCall || call.name_range.empty() ||
        !is_run_time_code(parsed, id))
      continue;
    const std::optional<Signature> signature = signature_of(parsed.tree(), call);
    const std::vector<Helper> helpers =
        signature ? replacer(parsed, *signature) : std::vector<Helper>{};
    if (helpers.empty()) continue;
    for (const std::string& group : builtin_groups(call.text)) {
      rewrites.push_back({.description = fmt::format(fmt::runtime(description), call.text,
                                                     line_of(parsed, call.place)),
                          .edits = {{call.name_range, helpers.back().name}},
                          .family = fmt::format(fmt::runtime(family), group),
                          .builtin = group,
                          .helpers = helpers,
                          .relies_on = behind_overload(parsed, macros, id)});
    }
  }
  return rewrites;
}

}  // namespace clhunt::reducer
