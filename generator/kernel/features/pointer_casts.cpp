// The casts between pointers that the aliasing rules allow.
#include <utility>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

// Not a Cast node, since those are dropped where a number would convert by itself.
Expr pointer_cast(const std::string& type, Expr pointer) {
  return node(Expr::Form::Prefix, "(" + type + ")", {std::move(pointer)});
}

// Another array that the variable's memory may be used as: its lanes, perhaps with the other sign,
// or its bytes. The bytes of a floating zero are open, and so are those of a fourth lane.
std::optional<Type> other_view(Builder& b, const Type& type) {
  const NumericType lanes = type.number;
  if (type.record || lanes.width == 3) return std::nullopt;
  Type view = {{lanes.scalar}, type.range};
  if (is_integer(lanes.scalar) && (lanes.width == 1 || b.random.chance(60))) {
    const Scalar other_sign =
        is_unsigned(lanes.scalar) ? signed_of(lanes.scalar) : unsigned_of(lanes.scalar);
    view.number.scalar = b.random.one_of({other_sign, Scalar::UChar, Scalar::UChar, Scalar::Char});
    view.range = full_range(view.number.scalar);
  }
  if (view.number == lanes) return std::nullopt;
  view.extents = {static_cast<int>(size_of(type) / view.number.byte_size())};
  return view;
}

void emit_cast_of(Builder& b, const Variable& target) {
  const std::optional<Type> view = b.random.chance(75) ? other_view(b, target.type) : std::nullopt;
  Expr pointer = pointer_into(target);
  if (!view || b.random.chance(25)) {
    const std::string name = b.fresh("p");
    b.emit(declaration(qualifier_of(target.space) + "void* " + name, pointer));
    pointer = word(name);
  }
  const Type type = view.value_or(target.type);
  Variable& seen = declare_pointer(b, type, target.space,
                                   pointer_cast(pointer_type(type, target.space), pointer));
  const Scalar scalar = target.type.number.scalar;
  seen.writable = type.range == target.type.range || target.type.range == full_range(scalar);
  seen.writable&& b.random.chance(70) ? emit_write_through(b, seen) : absorb(b, number_in(b, seen));
}

// A buffer of bytes that holds wider values.
void emit_load_from_bytes(Builder& b) {
  constexpr int kValues = 8;
  const NumericType type = {some_integer(b), some_type(b).width};
  const auto size = static_cast<int>(type.byte_size());
  const Range any_byte = full_range(Scalar::UChar);
  const Buffer bytes =
      add_input(b, some_elements(b, {Scalar::UChar}, kValues * size, any_byte), any_byte);
  const std::string wider =
      (bytes.space == Space::Constant ? "constant " : "global const ") + name_of(type) + "*";
  Expr index = some_index(b, kValues);
  Expr start = pointer_to(b, bytes);
  if (b.random.chance(50)) start = advanced(start, std::exchange(index, number(0)) * size);
  absorb(b, element(pointer_cast(wider, start), index, type, full_range(type.scalar)));
}

}  // namespace

bool pointer_cast_statement(Builder& b) {
  const std::vector<Variable*> targets = variables_where(b, is_pointable);
  if (b.can_add_parameter() && (targets.empty() || b.random.chance(25))) {
    emit_load_from_bytes(b);
  } else if (!targets.empty()) {
    emit_cast_of(b, *b.random.pick(targets));
  } else {
    return false;
  }
  return true;
}

}  // namespace clhunt::generator
