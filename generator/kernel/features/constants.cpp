// What a compiler works out by itself: sizes, operations on literals, and constant expressions.
#include <fmt/core.h>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr layout_query(const char* name, Expr operand, size_t answer) {
  return from_size_t(
      node(Expr::Form::Call, name, {std::move(operand)}, kUInt, Range::exactly(answer)));
}

Type some_measured_type(Builder& b) {
  if (!b.program.records.empty() && b.random.chance(70)) {
    return {.record = b.random.pick(b.program.records)};
  }
  return {some_type(b)};
}

Expr type_name(const Type& type) {
  std::string name = declarator(type, "");
  std::erase(name, ' ');
  return word(std::move(name));
}

// A literal of one kind, seen as the other kind of its size.
std::optional<Expr> reinterpreted_literal(Builder& b, NumericType type) {
  constexpr int kQuarters = 2;
  const Scalar floating = is_floating(type.scalar)      ? type.scalar
                          : byte_size(type.scalar) == 4 ? Scalar::Float
                                                        : Scalar::Double;
  const bool is_planned = b.plan.has(floating == Scalar::Float ? Feature::Float : Feature::Double);
  if (is_integer(type.scalar) && (byte_size(type.scalar) < 4 || !is_planned)) return std::nullopt;
  const int magnitude = b.random.between(1, 40);
  const int quarters = b.random.chance(30) ? -magnitude : magnitude;
  const Expr value = literal({floating, type.width}, quarters, kQuarters);
  const uint64_t bits = bits_of_value(floating, quarters, kQuarters);
  const std::string name = "as_" + name_of(type);
  if (is_integer(type.scalar)) {
    return builtin(name, type, Range::exactly(value_of_bits(type.scalar, bits)), {value});
  }
  return builtin(name, type, value.range, {literal({unsigned_of(floating), type.width}, bits)});
}

// An integer constant expression of type int with this value, which is not negative.
std::string constant_text(Builder& b, int value, int depth) {
  if (depth == 0) return b.random.chance(70) ? std::to_string(value) : fmt::format("{:#x}", value);
  const auto inner = [&](int wanted) { return constant_text(b, wanted, depth - 1); };
  const auto from = [&](const std::string& text, int known) {
    return known > value ? fmt::format("({} - {})", text, inner(known - value))
                         : fmt::format("({} + {})", text, inner(value - known));
  };
  const int small = b.random.between(1, 5);
  switch (b.random.below(8)) {
    case 0: return from("'a'", 'a');
    case 1: return fmt::format("({} >> {})", inner((value << small) + 1), small);
    case 2: return fmt::format("(-{} / -{})", inner(value * small + small - 1), small);
    case 3:
      return fmt::format("({} > 3 ? {} : {})", small, small > 3 ? value : 77,
                         small > 3 ? 77 : value);
    case 4: return from(fmt::format("(uchar){}", 256 + small), small);
    case 5:
      if (b.plan.has(Feature::Float)) return fmt::format("(int){}.75f", value);
      [[fallthrough]];
    case 6:
      if (b.uses(Feature::Sizeof)) {
        const Type type = some_measured_type(b);
        return from("(int)sizeof(" + type_name(type).text + ")", static_cast<int>(size_of(type)));
      }
      [[fallthrough]];
    default: return fmt::format("(~{} + {})", small, inner(value + small + 1));
  }
}

// Spelled out, or under the name of an enumerator.
std::string some_constant(Builder& b, int value) {
  std::string text = constant_text(b, value, b.random.between(1, 2));
  if (b.random.chance(65)) return text;
  std::string name = b.fresh("K");
  b.program.globals.push_back(declaration("enum { " + name + " = " + text + " }"));
  return name;
}

void emit_designated_array(Builder& b) {
  const NumericType lanes = some_type(b);
  const int length = b.random.between(2, 6);
  const Type type = {lanes, some_range(b, lanes.scalar), {length}};
  const std::string extent = some_constant(b, length);
  const Expr designator = word("[" + some_constant(b, b.random.below(length)) + "]");
  const Expr item =
      node(Expr::Form::Assignment, "", {designator, expression_within(b, lanes, type.range)});
  const std::string name = b.fresh("a");
  b.emit(declaration(name_of(lanes) + " " + name + "[" + extent + "]", braces({item})));
  b.add(view_of(word(name), type, Space::Private)).unobserved = true;
}

void emit_computed_cases(Builder& b) {
  const Expr selector = cast(Scalar::Int, some_index(b, 8));
  Block cases;
  for (int value = b.random.below(3); value < 8; value += b.random.between(2, 4)) {
    const std::string label = "case " + some_constant(b, value);
    Block body = branch_of(b, selector, [&] { emit_update(b); });
    body.push_back(jump("break"));
    cases.push_back({Statement::Form::Case, label, {}, std::move(body)});
  }
  b.emit(Statement{Statement::Form::Switch, "", {selector}, std::move(cases)});
}

}  // namespace

std::optional<Expr> sizeof_expression(Builder& b, NumericType type, int /*depth*/) {
  // The others may be pointers, whose size differs between devices.
  const std::vector<Variable*> declared = variables_where(b, [](const Variable& variable) {
    return variable.unobserved && variable.place.form == Expr::Form::Name;
  });
  if (!declared.empty() && b.random.chance(40)) {
    const Variable& variable = *b.random.pick(declared);
    return convert(b, layout_query("sizeof", variable.place, size_of(variable.type)), type);
  }
  Type measured = some_measured_type(b);
  if (!measured.record && b.random.chance(40)) {
    const size_t lanes = measured.number.stored_lanes();
    return convert(b, layout_query("vec_step", type_name(measured), lanes), type);
  }
  if (b.random.chance(25)) measured.extents = {b.random.between(1, 5)};
  return convert(b, layout_query("sizeof", type_name(measured), size_of(measured)), type);
}

std::optional<Expr> alignof_expression(Builder& b, NumericType type, int /*depth*/) {
  const Type measured = some_measured_type(b);
  return convert(b, layout_query("__alignof__", type_name(measured), alignment_of(measured)), type);
}

std::optional<Expr> folded_expression(Builder& b, NumericType type, int depth) {
  if (b.control().literals_only || b.random.chance(30)) return reinterpreted_literal(b, type);
  const SavedControl saved(b);
  b.control().literals_only = true;
  return expression(b, type, depth);
}

bool constant_expression_statement(Builder& b) {
  const int form = b.random.below(3);
  if (form == 0 && b.can_nest()) {
    emit_computed_cases(b);
  } else if (form == 1 && take_constant_slot(b)) {
    const int value = b.random.below(64);
    const Expr initial = word(some_constant(b, value));
    const Expr constant = named(b.fresh("K"), kInt, Range::exactly(value));
    b.program.globals.push_back(declaration("constant int " + constant.text, initial));
    absorb(b, b.add(constant_view(constant)).place);
  } else {
    emit_designated_array(b);
  }
  return true;
}

}  // namespace clhunt::generator
