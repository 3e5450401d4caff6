// What people write and a generator has no need for: macros, named enums, commas, and tests of
// pointers.
#include <fmt/core.h>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

void add_directive(Builder& b, std::string text) {
  b.program.globals.push_back(Statement{Statement::Form::Line, std::move(text)});
}

// Another kernel of the same program may have the name. A body names only its own parameters.
std::string define_macro(Builder& b, const std::string& rest) {
  std::string name = b.fresh("M");
  add_directive(b, "#undef " + name);
  const char* test = b.random.one_of<const char*>(
      {nullptr, nullptr, "#if CL_VERSION_1_0 == 100 && !defined(NEVER_DEFINED)",
       "#ifndef NEVER_DEFINED /* always */",
       "#if defined CLK_LOCAL_MEM_FENCE || (3 % 2 << 1) == 2"});
  if (test != nullptr) add_directive(b, test);
  add_directive(b, "#define " + name + rest);
  if (test == nullptr) return name;
  add_directive(b, b.random.chance(50) ? "#else  // never" : "#elif 1");
  add_directive(b, "#error not this one");
  add_directive(b, "#endif");
  return name;
}

Expr standing_for(const Expr& value, std::string name, std::vector<Expr> arguments) {
  Expr use = node(Expr::Form::Call, std::move(name), std::move(arguments), value.type, value.range);
  use.uniform = value.uniform;
  return use;
}

void emit_enum_switch(Builder& b) {
  const std::string type = b.fresh("Mode");
  const int count = b.random.between(2, 4);
  std::string enumerators;
  for (int value = 0; value < count; ++value)
    enumerators += fmt::format("{}{}_{}", value == 0 ? "" : ", ", type, value);
  b.program.globals.push_back(
      declaration(fmt::format("typedef enum {{ {} }} {}", enumerators, type)));

  const Expr index = some_index(b, count);
  Expr mode = named(b.fresh("mode"), kInt, index.range, index.uniform);
  b.emit(declaration("const " + type + " " + mode.text, node(Expr::Form::Cast, type, {index})));
  Block cases;
  for (int value = b.random.below(2); value < count; ++value) {
    Block body = branch_of(b, mode, [&] { emit_update(b); });
    body.push_back(jump("break"));
    cases.push_back(
        {Statement::Form::Case, fmt::format("case {}_{}", type, value), {}, std::move(body)});
  }
  if (b.random.chance(50)) cases.push_back({Statement::Form::Case, "default", {}, {jump("break")}});
  b.emit(Statement{Statement::Form::Switch, "", {mode}, std::move(cases)});
}

// An optional argument: some items have it, and for the others it is null.
void emit_null_test(Builder& b) {
  const Buffer input = some_input(b, some_type(b), 4);
  const Expr pointer = word(b.fresh("p"));
  const Expr is_given = some_condition(b);
  b.emit(
      declaration(input.pointer + " " + pointer.text,
                  node(Expr::Form::Conditional, "", {is_given, pointer_to(b, input), number(0)})));
  Expr test = node(Expr::Form::Binary, "", {pointer, number(0)});
  test.op = Op::NotEqual;
  test.uniform = false;
  if (b.random.chance(40)) test = named(pointer.text, kInt, {0, 1});
  emit_if(b, test, [&] { absorb(b, element(pointer, some_index(b, 4), input.type, input.range)); });
}

}  // namespace

std::optional<Expr> macro_expression(Builder& b, NumericType type, int depth) {
  const Expr value = expression(b, type, std::max(depth - 1, 0));
  const Expr other = some_literal(b, type);
  switch (b.random.below(5)) {
    case 0: return standing_for(value, define_macro(b, "(x) (x)"), {value});
    case 1:
      return standing_for(value, define_macro(b, "(x, y) /* the second */ \\\n  (y)"),
                          {other, value});
    case 2: {
      const std::string name = define_macro(b, "(type, lanes, x) convert_##type##lanes(x)");
      const std::string lanes = type.width == 1 ? "" : std::to_string(type.width);
      return standing_for(value, name,
                          {word(std::string(name_of(type.scalar))), word(lanes), value});
    }
    case 3: return standing_for(value, define_macro(b, "(x, y) ((void)(y), (x))"), {value, other});
    default: {
      const std::string name = define_macro(b, fmt::format("(x) (({})(+(x)))", name_of(type)));
      return standing_for(value, name, {value});
    }
  }
}

bool enum_statement(Builder& b) {
  if (!b.can_nest()) return false;
  emit_enum_switch(b);
  return true;
}

bool null_test(Builder& b) {
  if (!b.can_nest()) return false;
  emit_null_test(b);
  return true;
}

bool pointer_comparison(Builder& b) {
  const NumericType number = some_type(b);
  const Type type = {number, some_range(b, number.scalar)};
  const Variable one = declare(b, "v", type, expression_within(b, number, type.range));
  const Variable other = declare(b, "v", type, some_literal(b, number, type.range));
  if (!is_pointable(one) || !is_pointable(other)) return true;
  const Expr& first = one.place;
  const Expr& second = other.place;
  const Expr choice =
      node(Expr::Form::Conditional, "", {some_condition(b), address_of(first), address_of(second)});
  const Variable& target = declare_pointer(b, type, Space::Private, choice);
  emit_write_through(b, target);
  Expr test = node(Expr::Form::Binary, "", {target.place.operands.front(), address_of(first)}, kInt,
                   {0, 1});
  test.op = b.random.chance(50) ? Op::Equal : Op::NotEqual;
  test.uniform = false;
  absorb(b, test);
  return true;
}

// What the generator knows of a value, and the compiler does not.
bool assumption(Builder& b) {
  const Expr value = let(b, b.random.chance(50) ? some_trip_count(b, 8) : global_id(b));
  const bool bounds_above = b.random.chance(60);
  const Expr bound = literal(value.type, bounds_above ? value.range.high : value.range.low);
  b.emit(node(Expr::Form::Call, "__builtin_assume",
              {binary(bounds_above ? Op::LessEqual : Op::GreaterEqual, value, bound)}));
  absorb(b, value);
  return true;
}

}  // namespace clhunt::generator
