#include "generator/kernel/records.hpp"

#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr size_t kLargestNestedRecord = 96;

size_t alignment_in(const Record& record, const Field& field) {
  const bool is_packed = record.layout.is_packed || field.layout.is_packed;
  return std::max(is_packed ? 1 : alignment_of(field.type), field.layout.alignment);
}

// Whether the test holds for the record, for a field of it, or for anything nested in it.
bool has_layout(const Type& type, bool (*test)(const Layout&)) {
  return type.record && (test(type.record->layout) ||
                         std::ranges::any_of(type.record->fields, [&](const Field& field) {
                           return test(field.layout) || has_layout(field.type, test);
                         }));
}

bool contains_union(const Type& type) {
  return type.record && (type.record->is_union ||
                         std::ranges::any_of(type.record->fields, contains_union, &Field::type));
}

void add_layout(Builder& b, Record& record) {
  const auto whole_or_field = [&]() -> Layout& {
    return b.random.chance(70)
               ? record.layout
               : record.fields[1 + b.random.bits() % (record.fields.size() - 1)].layout;
  };
  // Compilers disagree on whether packing overrides the alignment that a nested struct asks for.
  const bool nests_aligned = std::ranges::any_of(record.fields, [](const Field& field) {
    return has_layout(field.type, [](const Layout& layout) { return layout.alignment != 0; });
  });
  if (!nests_aligned && b.uses(Feature::PackedStructs, 75)) {
    whole_or_field().is_packed = true;
    // Packing only shows after a field that leaves the next one misaligned.
    if (b.uses(Feature::NarrowIntegers, 75)) {
      const Scalar narrow = b.random.one_of({Scalar::Char, Scalar::UChar, Scalar::Short});
      record.fields[0].type = {{narrow}, full_range(narrow)};
    }
  }
  if (b.uses(Feature::AlignedStructs, 60)) {
    Layout& layout = whole_or_field();
    layout.alignment = b.random.one_of<size_t>({2, 4, 8, 16, 16, 32, 64});
  }
}

size_t round_up(size_t size, size_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

Type add_record(Builder& b, const std::vector<Type>& field_types, bool is_union, size_t usable) {
  Record record = {b.fresh(is_union ? "U" : "S"), is_union, {}, usable};
  for (const Type& type : field_types) {
    record.fields.push_back({std::string(1, static_cast<char>('a' + record.fields.size())), type});
  }
  if (!is_union) add_layout(b, record);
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
      const size_t start =
          type.record->is_union ? 0 : round_up(size, alignment_in(*type.record, field));
      size = std::max(size, start + size_of(field.type));
    }
    size = round_up(size, alignment_of(type));
  }
  for (const int extent : type.extents) size *= extent;
  return size;
}

size_t alignment_of(const Type& type) {
  if (!type.record) return type.number.byte_size();
  size_t alignment = type.record->layout.alignment;
  for (const Field& field : type.record->fields) {
    alignment = std::max(alignment, alignment_in(*type.record, field));
  }
  return alignment;
}

bool has_pointable_parts(const Type& type) {
  return !contains_union(type) &&
         !has_layout(type, [](const Layout& layout) { return layout.is_packed; });
}

void absorb_fields(Builder& b, const Expr& place, const Record& record) {
  for (const Field& field : record.fields) {
    absorb(b, number_in(b, view_of(member(place, field), field.type, Space::Private)));
  }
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

Variable& declare_pointer(Builder& b, const Type& type, Space space, Expr target) {
  const std::string name = b.fresh("p");
  b.emit(declaration(pointer_type(type, space) + " " + name, std::move(target)));
  return b.add(pointee(name, type, space));
}

Variable& declare_own_row(Builder& b, const Type& type) {
  const int length = type.extents.at(0);
  const Buffer output = add_output(b, type.number, length * b.plan.geometry.items(), type.range);
  return declare_pointer(b, type, Space::Global,
                         advanced(pointer_to(b, output), global_id(b) * length));
}

void emit_write_through(Builder& b, const Variable& variable) {
  const Expr place = number_in(b, variable);
  mix_into(b, place, expression(b, place.type));
}

}  // namespace clhunt::generator
