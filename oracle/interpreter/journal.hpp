// What one side of an open branch does to memory, kept so that it can be undone and blended with
// what the other side does.
#pragma once

#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter {

// Some bytes of an object, and the object's own state, as they once were.
struct Snapshot {
  Object* object = nullptr;
  size_t offset = 0;
  Storage bytes;
  uint32_t lifetime = 0;
  bool read_only = false;

  Snapshot(Object& of, size_t from, size_t size);
  // The same bytes as they are now.
  Snapshot again() const { return {*object, offset, bytes.size()}; }
  void restore() const;
};

class Journal {
 public:
  // Before the bytes change.
  void remember(Object& object, size_t offset, size_t size);
  void undo() const;
  const std::vector<Snapshot>& snapshots() const { return snapshots_; }

 private:
  std::vector<Snapshot> snapshots_;
  std::set<std::tuple<const Object*, size_t, size_t>> remembered_;
};

// A lane that holds whatever `a` or `b` holds, where the open `condition` chose between them.
// `type` is null if it is not known.
Lane blend(const syntax::Type* type, const Lane& a, const Lane& b, const Lane& condition);

// Likewise makes the object's bytes also hold whatever they do in `other`.
void blend_into_object(const Snapshot& other, const Lane& condition, size_t pointer_size);

}  // namespace clhunt::oracle::interpreter
