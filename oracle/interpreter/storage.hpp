// The bytes of one object. Each knows whether it has a value, and as which type it was written.
#pragma once

#include <unordered_map>
#include <vector>

#include "corpus/argument.hpp"
#include "oracle/values/lane.hpp"

namespace clhunt::oracle::interpreter {

// The classes of types that may not alias each other. Characters are Any.
enum class Tag : uint8_t { Any, Short, Int, Long, Half, Float, Double, Pointer };

constexpr Tag tag_of(Scalar scalar) {
  const int index = static_cast<int>(scalar);
  return static_cast<Tag>(is_integer(scalar) ? index / 2 : index - 4);
}
std::string_view describe(Tag tag);

class Storage {
 public:
  // What a byte holds. A lane that is more than its bits, as a range or a pointer is, is kept
  // whole in a box that its first byte names.
  enum class State : uint8_t { Plain, Uninitialised, Padding, BoxStart, BoxRest };

  size_t size() const { return bytes_.size(); }
  void reset(size_t size);  // to uninitialised
  void assign(Bytes bytes);

  // `size` is that of a scalar. `line` goes into a lane that has no value.
  Lane load(size_t offset, size_t size, int line) const;
  void store(size_t offset, size_t size, const Lane& lane, Tag tag);
  // With zeros, if `state` is Plain.
  void fill(size_t offset, size_t size, State state);
  // The two ranges do not overlap.
  void copy(size_t offset, const Storage& source, size_t source_offset, size_t size);

  Tag tag(size_t offset) const { return static_cast<Tag>(marks_[offset] & kTagMask); }
  State state(size_t offset) const { return static_cast<State>(marks_[offset] >> kStateShift); }

 private:
  struct Box {
    Lane lane;
    size_t size = 0;
  };
  static constexpr int kStateShift = 4;
  static constexpr uint8_t kTagMask = 0xf;
  static constexpr uint8_t mark(State state, Tag tag = Tag::Any) {
    return static_cast<uint8_t>(static_cast<int>(state) << kStateShift | static_cast<int>(tag));
  }

  bool is_plain(size_t offset, size_t size) const;
  Lane load_pieces(size_t offset, size_t size, int line) const;
  Lane load_byte(size_t offset, int line) const;
  void put(size_t offset, size_t size, const Lane& lane, Tag tag);
  size_t box_start(size_t offset) const;
  void split_box_across(size_t boundary);

  Bytes bytes_;
  std::vector<uint8_t> marks_;
  std::unordered_map<size_t, Box> boxes_;  // stale where the marks no longer name them
};

}  // namespace clhunt::oracle::interpreter
