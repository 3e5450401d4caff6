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

}  // namespace clhunt::generator
