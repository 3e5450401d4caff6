// Private arrays, structs and unions, and tables in constant memory.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Type some_array(Builder& b) {
  const NumericType number = b.random.chance(70) ? some_type(b) : NumericType{some_scalar(b)};
  Type type = {number, some_range(b, number.scalar)};
  type.extents = {b.random.between(2, number.width == 1 ? 9 : 4)};
  if (number.width <= 4 && b.random.chance(20)) type.extents.push_back(b.random.between(2, 3));
  return type;
}

// Declared and at once written to, so that it stays in memory.
bool declare_aggregate(Builder& b, const std::string& stem, const Type& type) {
  const bool constant = b.random.chance(50);
  const Variable& variable = declare(b, stem, type, some_initialiser(b, type, constant));
  const Expr place = number_in(b, variable);
  const Expr value = expression(b, place.type, 1);
  b.random.chance(50) ? assign(b, place, value) : mix_into(b, place, value);
  return true;
}

// A whole struct or union: the variable, or an element of it.
Expr whole_record_in(Builder& b, const Variable& variable) {
  Expr place = variable.place;
  for (const int extent : variable.type.extents) {
    place = element(std::move(place), some_index(b, extent), kInt, {0, 1});
  }
  return place;
}

std::vector<Variable*> writable_records(Builder& b) {
  return variables_where(b, [](const Variable& variable) {
    return variable.type.record && is_freely_writable(variable);
  });
}

bool copy_record(Builder& b) {
  const std::vector<Variable*> records =
      variables_where(b, [](const Variable& variable) { return variable.type.record != nullptr; });
  if (records.empty()) return false;
  const Variable& source = *b.random.pick(records);
  const Expr value = whole_record_in(b, source);
  for (const Variable* target : writable_records(b)) {
    if (target->type.record == source.type.record && target != &source) {
      b.emit(assigned(whole_record_in(b, *target), value));
      return true;
    }
  }
  declare(b, "s", {.record = source.type.record}, value);
  return true;
}

Expr compound_literal(Builder& b, const Type& type) {
  std::string name = declarator(type, "");
  std::erase(name, ' ');
  return node(Expr::Form::Prefix, "(" + name + ")", {some_initialiser(b, type, false)});
}

}  // namespace

bool array_statement(Builder& b) { return declare_aggregate(b, "a", some_array(b)); }

bool struct_statement(Builder& b) {
  if (b.random.chance(25) && copy_record(b)) return true;
  Type type = some_struct(b);
  if (size_of(type) <= 64 && b.random.chance(25)) type.extents = {b.random.between(2, 3)};
  return declare_aggregate(b, "s", type);
}

bool union_statement(Builder& b) { return declare_aggregate(b, "u", new_union(b)); }

bool compound_literal_statement(Builder& b) {
  const std::vector<Variable*> records = writable_records(b);
  if (!records.empty() && b.random.chance(70)) {
    const Variable& target = *b.random.pick(records);
    const Expr place = whole_record_in(b, target);
    b.emit(assigned(place, compound_literal(b, {.record = target.type.record})));
    return true;
  }
  const Type type = some_array(b);
  absorb(b, number_in(b, view_of(compound_literal(b, type), type, Space::Private)));
  return true;
}

bool constant_table(Builder& b) {
  if (!take_constant_slot(b)) return false;
  Type type = some_array(b);
  if (b.uses(Feature::Structs, 40)) type = {.extents = {2}, .record = some_struct(b).record};
  const std::string name = b.fresh("table");
  b.program.globals.push_back(
      declaration("constant " + declarator(type, name), some_initialiser(b, type, true)));
  Variable& table = b.add(view_of(word(name), type, Space::Constant));
  table.writable = false;
  table.uniform = true;
  absorb(b, number_in(b, table));
  return true;
}

}  // namespace clhunt::generator
