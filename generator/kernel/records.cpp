#include "generator/kernel/records.hpp"

#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr size_t kLargestNestedRecord = 96;

size_t alignment_of(const Type& type) {
  if (!type.record) return type.number.byte_size();
  size_t alignment = 1;
  for (const Field& field : type.record->fields) {
    alignment = std::max(alignment, alignment_of(field.type));
  }
  return alignment;
}

size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

Type add_record(Builder& b, const std::vector<Type>& field_types, bool is_union, size_t usable) {
  Record record = {b.fresh(is_union ? "U" : "S"), is_union, {}, usable};
  for (const Type& type : field_types) {
    record.fields.push_back({std::string(1, static_cast<char>('a' + record.fields.size())), type});
  }
  return {.record = b.program.records.emplace_back(std::make_shared<Record>(std::move(record)))};
}

// The fields of one record often share a lane type, as people's do.
Type some_field(Builder& b, Scalar usual, bool plain) {
  NumericType number = {b.random.chance(50) ? usual : b.random.pick(allowed_scalars(b.plan))};
  if (b.random.chance(20)) number = some_type(b);
  if (plain && is_floating(number.scalar)) number.scalar = Scalar::UInt;
  if (number.byte_size() > 32) number.width = 2;
  Type type = {number, plain ? full_range(number.scalar) : some_range(b, number.scalar)};
  if (b.random.chance(35)) type.extents = {b.random.between(1, number.width == 1 ? 7 : 2)};
  return type;
}

Type new_struct(Builder& b, bool plain) {
  const Scalar usual = b.random.pick(allowed_scalars(b.plan));
  std::vector<Type> fields(b.random.one_of({2, 2, 2, 3, 3, 4}));
  for (Type& field : fields) {
    field = some_field(b, usual, plain);
    if (plain || b.program.records.empty() || !b.random.chance(25)) continue;
    const Type nested = {.record = b.random.pick(b.program.records)};
    if (size_of(nested) <= kLargestNestedRecord) field = nested;
  }
  return add_record(b, fields, false, fields.size());
}

Expr record_initialiser(Builder& b, const Record& record, bool constant) {
  std::vector<Expr> items;
  const bool designated = b.random.chance(15);
  const int fields = record.is_union ? 1 : static_cast<int>(record.fields.size());
  const int count = b.random.chance(75) ? fields : b.random.between(1, fields);
  const int first = designated ? fields - count : 0;
  for (int index = first; index < first + count; ++index) {
    const Field& field = record.fields[index];
    Expr item = some_initialiser(b, field.type, constant);
    if (designated) item = node(Expr::Form::Assignment, "", {word("." + field.name), item});
    items.push_back(std::move(item));
  }
  return braces(std::move(items));
}

}  // namespace

Type some_struct(Builder& b) {
  if (!b.program.records.empty() && b.random.chance(50)) {
    const std::shared_ptr<const Record> record = b.random.pick(b.program.records);
    if (!record->is_union) return {.record = record};
  }
  return new_struct(b, false);
}

Type new_plain_struct(Builder& b) { return new_struct(b, true); }

Type new_union(Builder& b) {
  const auto some_lane = [&] {
    const Scalar scalar = b.random.pick(allowed_scalars(b.plan));
    return is_integer(scalar) ? scalar : Scalar::UInt;
  };
  std::vector<Type> members(b.random.between(2, 3));
  if (b.random.chance(35)) {
    // Writing a smaller member leaves the other bytes unspecified, so only the first is used.
    for (Type& member : members) member = some_field(b, some_lane(), false);
    return add_record(b, members, true, 1);
  }
  const size_t bytes = b.random.one_of({8, 8, 16});
  for (Type& member : members) {
    const Scalar scalar = some_lane();
    const int count = static_cast<int>(bytes / byte_size(scalar));
    member = {{scalar}, full_range(scalar)};
    if (count > 1 && b.uses(Feature::Vectors, 40)) {
      member.number.width = count;
    } else if (count > 1) {
      member.extents = {count};
    }
  }
  return add_record(b, members, true, members.size());
}

size_t size_of(const Type& type) {
  size_t size = type.record ? 0 : type.number.byte_size();
  if (type.record) {
    for (const Field& field : type.record->fields) {
      const size_t start = type.record->is_union ? 0 : round_up(size, alignment_of(field.type));
      size = std::max(size, start + size_of(field.type));
    }
    size = round_up(size, alignment_of(type));
  }
  for (const int extent : type.extents) size *= extent;
  return size;
}

bool contains_union(const Type& type) {
  return type.record && (type.record->is_union ||
                         std::ranges::any_of(type.record->fields, contains_union, &Field::type));
}

Expr some_initialiser(Builder& b, const Type& type, bool constant) {
  if (!type.extents.empty()) {
    Type inner = type;
    inner.extents.erase(inner.extents.begin());
    const int most =
        std::min(type.extents[0], inner.is_number() && inner.number.width == 1 ? 8 : 3);
    std::vector<Expr> items(b.random.chance(60) ? most : b.random.between(1, most));
    for (Expr& item : items) item = some_initialiser(b, inner, constant);
    return braces(std::move(items));
  }
  if (type.record) return record_initialiser(b, *type.record, constant);
  if (constant || b.random.chance(35))
    return without_cast(some_literal(b, type.number, type.range));
  return without_cast(expression_within(b, type.number, type.range, 0));
}

bool is_pointable(const Variable& variable) {
  return is_freely_writable(variable) && !variable.is_volatile && variable.type.extents.size() < 2;
}

std::string pointer_type(const Type& type, Space space) {
  return qualifier_of(space) + (type.record ? type.record->name : name_of(type.number)) + "*";
}

Expr pointer_into(const Variable& variable) {
  return variable.type.extents.empty() ? address_of(variable.place) : variable.place;
}

Variable pointee(const std::string& name, const Type& type, Space space) {
  return view_of(type.extents.empty() ? dereferenced(word(name)) : word(name), type, space);
}

}  // namespace clhunt::generator
