// Replaces a built-in function by plain code. The arguments may be evaluated more than once, and
// their types are written out.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "reducer/rewrites/preconditions.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"
#include "reducer/source/type_words.hpp"

namespace clhunt::reducer {
namespace {

enum class Operands : uint8_t { Any, Integers, NarrowIntegers, Floats };

// In `code`, {0} to {2} are the arguments, {3} is the result's type, {4} one twice as wide and
// {5} the unsigned one, in which a product may wrap.
struct PlainForm {
  std::string_view name;
  Operands operands;
  std::string_view code;
};

constexpr auto kPlainForms = std::to_array<PlainForm>({
    {"min", Operands::Any, "({3})({1} < {0} ? ({3}){1} : {0})"},
    {"max", Operands::Any, "({3})({0} < {1} ? ({3}){1} : {0})"},
    {"clamp", Operands::Integers, "({3})({0} < {1} ? ({3}){1} : {2} < {0} ? ({3}){2} : {0})"},
    {"select", Operands::Any, "({3})({2} ? {1} : {0})"},
    {"bitselect", Operands::Integers, "({3})(({0} & ~{2}) | ({1} & {2}))"},
    {"hadd", Operands::Integers, "({3})(({0} & {1}) + (({0} ^ {1}) >> 1))"},
    {"rhadd", Operands::Integers, "({3})(({0} | {1}) - (({0} ^ {1}) >> 1))"},
    {"mul24", Operands::Integers, "as_{3}(as_{5}({0}) * as_{5}({1}))"},
    {"mad24", Operands::Integers, "as_{3}(as_{5}({0}) * as_{5}({1}) + as_{5}({2}))"},
    {"mad", Operands::Floats, "({0} * {1} + {2})"},
    {"add_sat", Operands::NarrowIntegers, "convert_{3}_sat(convert_{4}({0}) + convert_{4}({1}))"},
    {"sub_sat", Operands::NarrowIntegers, "convert_{3}_sat(convert_{4}({0}) - convert_{4}({1}))"},
    {"mad_sat", Operands::NarrowIntegers,
     "convert_{3}_sat(convert_{4}({0}) * convert_{4}({1}) + convert_{4}({2}))"},
});

bool takes(Operands operands, Scalar scalar) {
  if (operands == Operands::Any) return true;
  if (operands == Operands::Floats) return is_floating(scalar);
  return is_integer(scalar) && (operands == Operands::Integers || byte_size(scalar) < 8);
}

// Holds every exact result: signed, but for a product of unsigned numbers.
NumericType widened(NumericType type, std::string_view name) {
  const Scalar wide = byte_size(type.scalar) == 4 ? Scalar::Long : Scalar::Int;
  return {is_unsigned(type.scalar) && name == "mad_sat" ? unsigned_of(wide) : wide, type.width};
}

// Joins a text for each lane, made from its swizzle and its number.
std::string for_lanes(int width, std::string_view separator,
                      const std::function<std::string(const std::string&, int)>& lane_text) {
  std::string text;
  for (int lane = 0; lane < width; ++lane) {
    if (lane > 0) text += separator;
    text +=
        lane_text(width == 1 ? "" : "." + spell_swizzle({static_cast<uint8_t>(lane)}, width), lane);
  }
  return "(" + text + ")";
}

using Arguments = std::array<std::string, 3>;

std::string lane_by_lane(const std::string& name, const Arguments& args, NumericType first,
                         NumericType result) {
  if (name == "dot") {
    return for_lanes(first.width, " + ", [&](const std::string& lane, int) {
      return args[0] + lane + " * " + args[1] + lane;
    });
  }
  if (name == "any" || name == "all") {
    return for_lanes(first.width, name == "any" ? " || " : " && ",
                     [&](const std::string& lane, int) { return args[0] + lane + " < 0"; });
  }
  const auto word = parse_type_word(name);
  if (!word) return "";
  const int width = word->type.width;
  if (word->prefix == "vload") {
    return "(" + name_of(result) + ")" + for_lanes(width, ", ", [&](const std::string&, int lane) {
             return fmt::format("{}[(size_t){} * {} + {}]", args[1], args[0], width, lane);
           });
  }
  if (word->prefix == "convert_" && word->suffix.starts_with("_sat") && is_floating(first.scalar)) {
    return fmt::format("{0}(isnan({1}) ? ({2})0 : {1})", name, args[0], name_of(first));
  }
  return "";
}

// With the conversion that the call would have made.
std::string argument_text(const ParsedCase& parsed, const Macros& macros, ExprId call,
                          ExprId operand) {
  const Tree& tree = parsed.tree();
  std::string text = operand_text(parsed, macros, operand);
  const Type& wanted = tree.type_of(operand);
  const ExprId written = without_implicit(tree, operand);
  const Type& given = tree.type_of(written);
  const bool is_offset =
      tree[call].text.starts_with('v') && operand == tree[call].operands.end()[-2];
  const bool may_differ = given.kind != wanted.kind || given.numeric != wanted.numeric ||
                          (!given.is_vector() && !behind_type(parsed, macros, written).empty());
  if (wanted.kind != TypeKind::Numeric || is_offset || !may_differ) return text;
  return fmt::format("(({}){})", name_of(wanted.numeric), text);
}

// Whether no store through a pointer can change the expression's value.
bool reads_only_own_variables(const ParsedCase& parsed, ExprId id) {
  bool is_safe = true;
  walk(parsed.tree(), id, [&](ExprId inner) {
    const Expr& expr = parsed[inner];
    if (expr.kind == ExprKind::BuiltinCall) is_safe = is_safe && expr.text.starts_with("get_");
    if (expr.kind != ExprKind::Cast || expr.cast != CastKind::Load) return;
    const DeclId variable = root_variable(parsed.tree(), expr.operands[0]);
    is_safe = is_safe && variable != DeclId::None && !escapes(parsed, variable);
  });
  return is_safe;
}

std::string plain_code(const ParsedCase& parsed, const Macros& macros, ExprId id) {
  const Tree& tree = parsed.tree();
  const Expr& call = tree[id];
  Arguments args;
  if (call.operands.empty() || (call.text.starts_with('v') && call.operands.size() < 2) ||
      call.operands.size() > args.size())
    return "";
  for (size_t index = 0; index < call.operands.size(); ++index) {
    const ExprId operand = call.operands[index];
    if (!is_repeatable(parsed, operand) || !parsed.is_editable(without_implicit(tree, operand)))
      return "";
    args[index] = argument_text(parsed, macros, id, operand);
  }
  const NumericType first = tree.type_of(call.operands[0]).numeric;
  const NumericType result = tree.type_of(id).numeric;
  if (const auto word = parse_type_word(call.text); word && word->prefix == "vstore") {
    if (!reads_only_own_variables(parsed, call.operands[1]) ||
        !reads_only_own_variables(parsed, call.operands[2]))
      return "";
    // The value is copied first, since it may be read from where it goes.
    const std::string copy = unused_name(parsed, "lanes");
    return fmt::format("do {{ const {} {} = {}; {}; }} while (0)", name_of(first), copy, args[0],
                       for_lanes(first.width, ", ", [&](const std::string& swizzle, int lane) {
                         return fmt::format("{}[(size_t){} * {} + {}] = {}{}", args[2], args[1],
                                            first.width, lane, copy, swizzle);
                       }));
  }
  const auto* form = std::ranges::find(kPlainForms, call.text, &PlainForm::name);
  if (form == kPlainForms.end()) return lane_by_lane(call.text, args, first, result);
  if (!takes(form->operands, result.scalar)) return "";
  return fmt::format(fmt::runtime(form->code), args[0], args[1], args[2], name_of(result),
                     name_of(widened(result, call.text)),
                     name_of(NumericType{unsigned_of(result.scalar), result.width}));
}

}  // namespace

Rewrites replace_builtins(const ParsedCase& parsed, const Macros& macros) {
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& call = parsed[id];
    std::string code = call.kind == ExprKind::BuiltinCall ? plain_code(parsed, macros, id) : "";
    if (code.empty()) continue;
    if (precedence_needed(parsed, id) == Precedence::Postfix) code = "(" + code + ")";
    rewrites.push_back(
        {fmt::format("replace {} at line {} by plain code", call.text, line_of(parsed, call.place)),
         {{call.place.range, code}},
         fmt::format("replace every {} by plain code", call.text)});
    rewrites.back().relies_on = behind_type(parsed, macros, id);
    rewrites.back().relies_on += macros.shaping(call.place.range);
  }
  return rewrites;
}

}  // namespace clhunt::reducer
