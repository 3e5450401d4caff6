#include "oracle/interpreter/journal.hpp"

#include <ranges>

#include "oracle/interpreter/contraction.hpp"

namespace clhunt::oracle::interpreter {
namespace {

Lane blend_pointers(const Lane& a, const Lane& b, const Lane& open) {
  const auto names_object = [](const Lane& lane) { return lane.is_exact() || is_vague(lane); };
  if (!names_object(a) || !names_object(b) || a.high != b.high) return open;
  if (a.is_exact() && b.is_exact() && a.bits == b.bits) return a;
  return vague_pointer(a, std::min(least_offset(a), least_offset(b)),
                       std::max(greatest_offset(a), greatest_offset(b)), is_vague(a) ? a : open);
}

Lane blend_numbers(Scalar type, const Lane& a, const Lane& b, const Lane& open) {
  if (a.is_opaque() || b.is_opaque()) return worse(a, b);
  if (is_floating(type)) return either(type, unrounded(type, a), unrounded(type, b), open.line);
  Lane lane = either(type, a, b, open.line);
  if (!lane.is_exact() && !a.is_open()) {
    lane.cause = open.cause;
    lane.line = open.line;
  }
  return lane;
}

// The type that memory was written as.
syntax::Type type_for(Tag tag, size_t pointer_size) {
  using enum Scalar;
  if (tag == Tag::Pointer) return {.kind = syntax::TypeKind::Pointer, .size = pointer_size};
  constexpr std::array kScalarOf = {UChar, UShort, UInt, ULong, Half, Float, Double};
  const Scalar scalar = kScalarOf.at(static_cast<size_t>(tag));
  return {.kind = syntax::TypeKind::Numeric, .numeric = {scalar, 1}, .size = byte_size(scalar)};
}

}  // namespace

Snapshot::Snapshot(Object& of, size_t from, size_t size)
    : object(&of), offset(from), lifetime(of.lifetime), read_only(of.read_only) {
  bytes.reset(size);
  if (size != 0) bytes.copy(0, of.storage, from, size);
}

void Snapshot::restore() const {
  if (bytes.size() != 0) object->storage.copy(offset, bytes, 0, bytes.size());
  object->lifetime = lifetime;
  object->read_only = read_only;
}

void Journal::remember(Object& object, size_t offset, size_t size) {
  if (remembered_.emplace(&object, offset, size).second)
    snapshots_.emplace_back(object, offset, size);
}

void Journal::undo() const {
  for (const Snapshot& snapshot : snapshots_ | std::views::reverse) snapshot.restore();
}

Lane blend(const syntax::Type* type, const Lane& a, const Lane& b, const Lane& condition) {
  if (a == b || (a.is_indeterminate() && b.is_indeterminate())) return a;
  if (a.cause == Cause::PerhapsIndeterminate) return a;
  if (a.is_indeterminate() || b.is_indeterminate() || b.cause == Cause::PerhapsIndeterminate) {
    return Lane::unknown(Cause::PerhapsIndeterminate, condition.line);
  }
  const Lane open = Lane::unknown(condition.cause, condition.line);
  if (type == nullptr) return a.is_opaque() && !is_vague(a) ? a : open;
  if (type->kind == syntax::TypeKind::Numeric || type->kind == syntax::TypeKind::Bool) {
    return blend_numbers(type->numeric.scalar, a, b, open);
  }
  return a.is_opaque() && !is_vague(a) ? a : blend_pointers(a, b, open);
}

void blend_into_object(const Snapshot& other, const Lane& condition, size_t pointer_size) {
  Object& object = *other.object;
  object.lifetime = std::max(object.lifetime, other.lifetime);
  object.read_only = object.read_only && other.read_only;
  for (size_t at = 0; at < other.bytes.size();) {
    const size_t offset = other.offset + at;
    if (object.storage.state(offset) == Storage::State::Open &&
        other.bytes.state(at) != Storage::State::Uninitialised) {
      ++at;
      continue;
    }
    const Tag own_tag = object.storage.tag(offset);
    const Tag other_tag = other.bytes.tag(at);
    syntax::Type type = type_for(std::max(own_tag, other_tag), pointer_size);
    if (offset % type.size != 0 || at + type.size > other.bytes.size()) {
      type = type_for(Tag::Any, pointer_size);
    }
    const Lane own = object.storage.load(offset, type.size, 0);
    const Lane theirs = other.bytes.load(at, type.size, 0);
    // The bits of a number that was written as something else say nothing of this type's.
    const bool agree = own_tag == other_tag || (std::min(own_tag, other_tag) == Tag::Any &&
                                                type.kind != syntax::TypeKind::Pointer);
    if (own != theirs) {
      object.storage.store(offset, type.size,
                           blend(agree ? &type : nullptr, own, theirs, condition),
                           own_tag == other_tag ? own_tag : Tag::Any);
    }
    at += type.size;
  }
}

}  // namespace clhunt::oracle::interpreter
