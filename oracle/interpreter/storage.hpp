// The bytes of one object. Each knows whether it has a value, and as which type it was written.
#pragma once

#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <vector>

#include "oracle/values/lane.hpp"
#include "testcase/argument.hpp"

namespace clhunt::oracle::interpreter {

// The classes of types that may not alias each other. Characters are Any.
enum class Tag : uint8_t { Any, Short, Int, Long, Half, Float, Double, Pointer };

constexpr Tag tag_of(Scalar scalar) {
  const int index = static_cast<int>(scalar);
  return static_cast<Tag>(is_integer(scalar) ? index / 2 : index - 4);
}
std::string_view describe(Tag tag);

// Memory is filled and shadowed in pages of this size, when they are first touched.
inline constexpr size_t kPageBytes = 1024;

class Storage {
 public:
  // What a byte holds. A lane that is more than its bits, as a range or a pointer is, is kept
  // whole in a box that its first byte names.
  enum class State : uint8_t { Plain, Uninitialised, Padding, Open, BoxStart, BoxRest };

  size_t size() const { return size_; }
  void reset(size_t size);  // to uninitialised
  void assign(const Bytes& bytes);
  // Each page gets its part of `contents`, which must outlive this, when it is first touched.
  void assign_lazily(const Elements& contents);
  // Must precede any other use of these bytes. True if that took more memory.
  bool touch(size_t offset, size_t size) {
    return contents_ != nullptr && fill_pages(offset, size);
  }
  bool is_touched(size_t offset) const {
    const size_t page = offset / kPageBytes;
    return contents_ == nullptr || (page < filled_.size() && filled_[page]);
  }
  size_t footprint() const;

  // `size` is that of a scalar. `line` goes into a lane that has no value.
  Lane load(size_t offset, size_t size, int line) const;
  void store(size_t offset, size_t size, const Lane& lane, Tag tag);
  // With zeros, if `state` is Plain.
  void fill(size_t offset, size_t size, State state);
  void open(size_t offset, size_t size, Cause cause);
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

  struct Free {
    void operator()(uint8_t* memory) const { std::free(memory); }
  };

  void allocate(size_t capacity);
  void grow(size_t least);
  bool fill_pages(size_t offset, size_t size);
  bool is_plain(size_t offset, size_t size) const;
  Lane load_pieces(size_t offset, size_t size, int line) const;
  Lane load_byte(size_t offset, int line) const;
  void put(size_t offset, size_t size, const Lane& lane, Tag tag);
  size_t box_start(size_t offset) const;
  void split_box_across(size_t boundary);

  size_t size_ = 0;
  size_t capacity_ = 0;                    // less than the size until its end has been touched
  std::unique_ptr<uint8_t, Free> memory_;  // from calloc, so what is never touched costs nothing
  uint8_t* bytes_ = nullptr;               // an Open byte holds its Cause
  uint8_t* marks_ = nullptr;
  const Elements* contents_ = nullptr;
  std::vector<bool> filled_;  // by page
  size_t filled_pages_ = 0;
  std::unordered_map<size_t, Box> boxes_;  // stale where the marks no longer name them
};

}  // namespace clhunt::oracle::interpreter
