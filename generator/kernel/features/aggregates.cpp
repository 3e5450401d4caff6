// Private arrays, structs and unions, and variables at program scope.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr size_t kLargeArrayBytes = size_t{16} << 10;
// Drivers for processors keep the arrays of a whole group on one thread's stack.
constexpr size_t kLargeArrayBytesOfAGroup = size_t{256} << 10;
constexpr size_t kLargestGlobalVariable = 4096;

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

bool large_array(Builder& b) {
  const NumericType lanes = some_type(b);
  const size_t room =
      std::min(kLargeArrayBytes, kLargeArrayBytesOfAGroup / b.plan.geometry.group_size()) -
      b.large_array_bytes;
  const int length = std::min(static_cast<int>(room / lanes.byte_size()),
                              b.random.one_of({33, 64, 100, 256, 257, 1000, 1024, 4096}));
  if (length < 32 || b.in_helper() || b.control().trips > 2 || !b.can_nest()) return false;
  const Type type = {lanes, some_range(b, lanes.scalar), {length}};
  b.large_array_bytes += size_of(type);
  const bool is_filled = b.random.chance(50);
  Variable array = view_of(word(b.fresh("a")), type, Space::Private);
  const auto at = [&](const Expr& index) { return element(array.place, index, lanes, type.range); };
  const std::string declared = declarator(type, array.place.text);
  if (is_filled) {
    b.emit(declaration(declared));
    const Expr base = temporary(b, expression(b, lanes, 1));
    emit_loop(b, hidden(b, length), [&](const Expr& index) {
      assign(b, at(index), arithmetic(b, Op::Add, base, convert(b, index, lanes)));
    });
  } else {
    b.emit(declaration(declared, some_initialiser(b, type, true)));
  }
  // The usual indices are small, and these reach all of it.
  const Expr far = temporary(b, expression_within(b, kUInt, Range::up_to(length - 1)));
  mix_into(b, at(far), expression(b, lanes, 1));
  absorb(b, at(b.random.chance(50) ? number(length - 1) - far : far));
  array.unobserved = true;
  b.add(std::move(array));
  return true;
}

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

// They keep their values from one launch to the next. So that each launch gives the same output, a
// variable is either never written, or written before it is read.
bool global_variable(Builder& b) {
  const std::string name = b.fresh("g");
  const std::string qualifiers = b.random.one_of({"global ", "global ", "static global "});
  const NumericType lanes = some_type(b);
  Type type = {lanes, some_range(b, lanes.scalar), {b.plan.geometry.items()}};
  if (size_of(type) <= kLargestGlobalVariable && b.random.chance(50)) {
    b.program.globals.push_back(declaration(qualifiers + declarator(type, name)));
    const Expr cell = element(word(name), global_id(b), lanes, type.range);
    assign(b, cell, expression(b, lanes));
    b.add(view_of(cell, {lanes, type.range}, Space::Global)).unobserved = true;
    return true;
  }
  type.extents.clear();
  if (b.random.chance(60)) type = b.uses(Feature::Structs, 50) ? some_struct(b) : some_array(b);
  const std::string declared = qualifiers + declarator(type, name);
  b.program.globals.push_back(b.random.chance(15)
                                  ? declaration(declared)
                                  : declaration(declared, some_initialiser(b, type, true)));
  Variable variable = view_of(word(name), type, Space::Global);
  if (type.extents.size() < 2 && b.random.chance(30)) {
    const std::string pointer = b.fresh("g");
    b.program.globals.push_back(declaration(
        pointer_type(type, Space::Global) + " global " + pointer, pointer_into(variable)));
    variable = pointee(pointer, type, Space::Global);
  }
  variable.writable = false;
  absorb(b, number_in(b, b.add(std::move(variable))));
  return true;
}

}  // namespace clhunt::generator
