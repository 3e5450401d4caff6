// Kernel arguments that are passed by value, and structs that come from the host.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Elements some_bytes(Builder& b, size_t count) {
  return some_elements(b, {Scalar::UChar}, static_cast<int>(count), full_range(Scalar::UChar));
}

void read_argument(Builder& b, const std::string& name, const std::string& declaration,
                   const Type& type) {
  b.import(name, declaration);
  Variable& argument = b.add(view_of(word(name), type, Space::Private));
  argument.writable = false;
  argument.uniform = argument.place.uniform = true;
  absorb(b, number_in(b, argument));
}

}  // namespace

bool value_argument(Builder& b) {
  const NumericType number = some_type(b);
  // All arguments together must fit in 1,024 bytes.
  if (!b.can_add_parameter() || number.scalar == Scalar::Half || number.byte_size() > 64)
    return false;
  const Type type = {number, some_range(b, number.scalar)};
  const std::string name = b.fresh("arg");
  add_parameter(b, declarator(type, name),
                {name, ValueArg{some_elements(b, number, 1, type.range)}});
  read_argument(b, name, declarator(type, name), type);
  return true;
}

bool struct_argument(Builder& b) {
  if (!b.can_add_parameter()) return false;
  Type type = new_plain_struct(b);
  const std::string name = b.fresh("arg");
  if (size_of(type) <= 64 && b.random.chance(60)) {
    add_parameter(b, declarator(type, name), {name, ValueArg{some_bytes(b, size_of(type))}});
    read_argument(b, name, declarator(type, name), type);
    return true;
  }
  const std::string declaration = "global const " + type.record->name + "* " + name;
  type.extents = {b.random.between(2, 4)};
  add_parameter(b, declaration, {name, BufferArg{some_bytes(b, size_of(type))}});
  read_argument(b, name, declaration, type);
  return true;
}

bool struct_buffer(Builder& b) {
  if (!b.can_add_parameter()) return false;
  const Type type = new_plain_struct(b);
  const int count = b.random.between(1, 9);
  const std::string input = b.fresh("in");
  const bool is_constant = b.uses(Feature::ConstantArguments, 50) && take_constant_slot(b);
  const std::string pointer =
      (is_constant ? "constant " : "global const ") + type.record->name + "* " + input;
  add_parameter(b, pointer, {input, BufferArg{some_bytes(b, count * size_of(type))}});
  b.import(input, pointer);
  Expr source = element(word(input), some_index(b, count), kInt, {0, 1});
  if (b.random.chance(70)) {
    const Variable& copy = declare(b, "s", type, source);
    if (b.random.chance(40)) emit_write_through(b, copy);
    source = copy.place;
  }
  if (!b.can_add_parameter() || b.random.chance(55)) {
    absorb_fields(b, source, *type.record);
    return true;
  }
  const std::string output = b.fresh("out");
  const std::string target = pointer_type(type, Space::Global) + " " + output;
  const Elements zeros = {{Scalar::UChar}, b.plan.geometry.items() * size_of(type), {0}};
  add_parameter(b, target, {output, BufferArg{zeros}});
  b.import(output, target);
  // A whole struct is stored first, which leaves its padding open.
  const Expr cell = element(word(output), global_id(b), kInt, {0, 1});
  b.emit(assigned(cell, source));
  const Variable& stored = b.add(view_of(cell, type, Space::Global));
  if (b.random.chance(60)) emit_write_through(b, stored);
  return true;
}

}  // namespace clhunt::generator
