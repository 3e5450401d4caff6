// Changes what the compiler knows of a value: hides it behind a volatile variable, or shows it as a
// constant.

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/builtin_calls.hpp"
#include "reducer/rewrites/indentation.hpp"
#include "reducer/rewrites/preconditions.hpp"
#include "reducer/source/nodes.hpp"
#include "reducer/source/spelling.hpp"

namespace clhunt::reducer {
namespace {

void hide(const ParsedCase& parsed, ExprId written, NumericType numeric, Rewrite& rewrite) {
  const std::string type = name_of(numeric);
  const std::string name = helper_name(parsed, "hidden_" + type);
  rewrite.helpers.push_back({name, fmt::format("{0} {1}({0} x)", type, name),
                             fmt::format("volatile {} copy = x;\nreturn copy;", type)});
  append(rewrite.edits, wrapped(parsed, written, name + '('));
}

// Whether the operand says what a built-in is to do: a dimension, a fence or a cluster's size. It
// is no value to work on, and often must be a constant.
bool is_selector(const Tree& tree, const Expr& call, ExprId operand) {
  const auto is_named = [&](std::string_view part) {
    return call.text.find(part) != std::string::npos;
  };
  return call.text.starts_with("get_") || call.text.starts_with("__builtin_") ||
         is_named("barrier") || is_named("fence") || is_named("wait_group") ||
         (is_named("clustered") && operand == call.operands.back()) ||
         tree.type_of(operand).spelling.find("memory_") != std::string::npos;
}

bool must_stay_constant(const ParsedCase& parsed, ExprId id) {
  for (; parsed.parent(id) != ExprId::None; id = parsed.parent(id)) {
    const Expr& above = parsed[parsed.parent(id)];
    if (above.kind == ExprKind::BuiltinCall && is_selector(parsed.tree(), above, id)) return true;
    if (above.kind == ExprKind::Cast &&
        (above.cast == CastKind::Null || above.cast == CastKind::IntegerToSampler))
      return true;
  }
  return false;
}

// A NaN is given by its bits.
std::string spell_exactly(NumericType type, const Lanes& lanes) {
  const auto is_a_nan = [&](uint64_t bits) { return is_nan(type.scalar, bits); };
  if (!is_floating(type.scalar) || std::ranges::none_of(lanes, is_a_nan))
    return '(' + spell_value(type, lanes) + ')';
  return fmt::format("as_{}(({}))", name_of(type),
                     spell_value({unsigned_of(type.scalar), type.width}, lanes));
}

Lanes element_of(const Elements& data, size_t index) {
  Lanes lanes;
  lanes.reserve(data.type.width);
  for (int lane = 0; lane < data.type.width; ++lane)
    lanes.push_back(data.lane(index * data.type.width + lane));
  return lanes;
}

// The element that this use of a pointer reads, if it always finds there what the buffer was given.
std::optional<Edit> show_element(const ParsedCase& parsed, ExprId use, const Elements& data) {
  const ExprId access = parsed.written_parent(use);
  if (access == ExprId::None || !parsed.is_editable(access) || !is_repeatable(parsed, access) ||
      parsed.tree().type_of(access).kind != TypeKind::Numeric ||
      parsed.tree().type_of(access).numeric != data.type)
    return {};
  const Expr& expr = parsed[access];
  Lanes index;
  if (expr.kind == ExprKind::Unary && expr.op == Operator::Dereference) index = {0};
  if (expr.kind == ExprKind::Index) {
    const Expr& written = parsed[as_written(parsed.tree(), expr.operands[1])];
    index = written.kind == ExprKind::Literal ? Lanes{written.bits}
                                              : parsed.constant_value(expr.operands[1]);
  }
  if (index.size() != 1 || index[0] >= data.count) return {};
  const Lanes value = element_of(data, index[0]);
  if (parsed.constant_value(access) != value) return {};
  return Edit{parsed.range(access), spell_exactly(data.type, value)};
}

}  // namespace

Rewrites hide_operands(const ParsedCase& parsed, const Macros& macros) {
  const Tree& tree = parsed.tree();
  Rewrites rewrites;
  for (const ExprId id : parsed.expressions()) {
    const Expr& call = tree[id];
    const bool reinterprets = call.kind == ExprKind::Cast && call.cast == CastKind::Reinterpret;
    if ((call.kind != ExprKind::BuiltinCall && !reinterprets) || !is_run_time_code(parsed, id) ||
        must_stay_constant(parsed, id))
      continue;
    const std::string name = reinterprets ? "as_" + name_of(tree[call.type].numeric) : call.text;
    Rewrite rewrite{fmt::format("hide the operands of {} at line {} from the compiler", name,
                                line_of(parsed, call.place))};
    for (const ExprId operand : call.operands) {
      const ExprId written = without_implicit(tree, operand);
      // What printf promotes is left to it, since the device may have no double.
      const Type& type = tree.type_of(name == "printf" ? written : operand);
      if (type.kind == TypeKind::Numeric && parsed.is_editable(written) &&
          !is_selector(tree, call, operand))
        hide(parsed, written, type.numeric, rewrite);
    }
    if (rewrite.edits.empty()) continue;
    rewrite.relies_on = behind_overload(parsed, macros, id);
    if (reinterprets) rewrite.relies_on += behind_type(parsed, macros, call.operands[0]);
    for (const std::string& group : builtin_groups(name)) {
      rewrite.family = "hide the operands of " + group;
      rewrite.builtin = group;
      rewrites.push_back(rewrite);
    }
  }
  return rewrites;
}

Rewrites hide_constants(const ParsedCase& parsed, const Macros& macros) {
  const Tree& tree = parsed.tree();
  Rewrites rewrites;
  Range last;
  for (const ExprId id : parsed.expressions()) {
    const Range range = parsed.range(id);
    if (last.contains(range) || tree.type_of(id).kind != TypeKind::Numeric ||
        parsed.token_after(range.begin).text == "{" || !is_constant_expression(tree, id) ||
        !is_run_time_code(parsed, id) || must_stay_constant(parsed, id))
      continue;
    last = range;
    Rewrite rewrite{.description = fmt::format(
                        "hide the constant {} at line {} from the compiler",
                        parsed.tokens_in(range).size() == 1 ? parsed.text(range) : "expression",
                        line_of(parsed, tree[id].place)),
                    .family = "hide every constant",
                    .relies_on = macros.behind(range)};
    hide(parsed, id, tree.type_of(id).numeric, rewrite);
    rewrites.push_back(std::move(rewrite));
  }
  return rewrites;
}

// Holds for this launch alone.
Rewrites show_arguments(const ParsedCase& parsed, const Macros& /*macros*/) {
  Rewrites rewrites;
  if (parsed.kernel() == DeclId::None) return rewrites;
  const Decl& kernel = parsed[parsed.kernel()];
  const auto add = [&](const std::string& name, Edit edit) {
    rewrites.push_back({"show the value of " + name + " to the compiler",
                        {std::move(edit)},
                        "show the arguments as constants"});
  };
  std::string assignments;
  for (const DeclId id : kernel.members) {
    const Argument* argument = find_argument(parsed.test(), parsed[id].name);
    if (argument == nullptr) continue;
    const auto* buffer = std::get_if<BufferArg>(&argument->value);
    const auto* value = std::get_if<ValueArg>(&argument->value);
    const Type& type = parsed.tree().type_of(id);
    if (buffer != nullptr && is_only_read(parsed, id)) {
      for (const ExprId use : parsed.uses(id)) {
        if (auto edit = show_element(parsed, use, buffer->data)) add(argument->name, *edit);
      }
    }
    if (value == nullptr || type.kind != TypeKind::Numeric || type.numeric != value->data.type)
      continue;
    const std::string text = spell_exactly(type.numeric, element_of(value->data, 0));
    if (!is_only_read(parsed, id)) {
      assignments += fmt::format("\n{}{} = {};", indent_unit(parsed), argument->name, text);
      continue;
    }
    for (const ExprId use : parsed.uses(id)) {
      if (parsed.is_editable(use)) add(argument->name, {parsed.range(use), text});
    }
  }
  if (!assignments.empty())
    add("each argument", insert_at(parsed.range(kernel.body).begin + 1, assignments));
  return rewrites;
}

}  // namespace clhunt::reducer
