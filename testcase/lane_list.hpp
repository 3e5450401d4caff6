#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace clhunt {

using Bytes = std::vector<uint8_t>;

// The little-endian number of 1, 2, 4 or 8 bytes. A copy of a fixed size compiles to one move.
inline uint64_t load_bits(const uint8_t* from, size_t size) {
  uint64_t bits = 0;
  switch (size) {
    case 1: bits = *from; break;
    case 2: std::memcpy(&bits, from, 2); break;
    case 4: std::memcpy(&bits, from, 4); break;
    default: std::memcpy(&bits, from, 8); break;
  }
  return bits;
}

// Bit patterns of one size, packed. Copies and slices share the bytes until one grows.
class LaneList {
 public:
  struct Iterator {
    using value_type = uint64_t;
    using difference_type = ptrdiff_t;
    const LaneList* list = nullptr;
    size_t index = 0;

    uint64_t operator*() const { return (*list)[index]; }
    Iterator& operator++() { return *this = {list, index + 1}; }
    Iterator operator++(int) { return {list, index++}; }
    bool operator==(const Iterator&) const = default;
  };

  LaneList() = default;
  LaneList(const std::vector<uint64_t>& lanes);
  LaneList(std::initializer_list<uint64_t> lanes) : LaneList(std::vector(lanes)) {}
  // Takes the bytes over, without a copy.
  static LaneList packed(Bytes bytes, size_t lane_size);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  uint64_t operator[](size_t index) const {
    return load_bits(bytes_->data() + (first_ + index) * lane_size_, lane_size_);
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  // No more than `count` lanes, unpacked.
  std::vector<uint64_t> first(size_t count = SIZE_MAX) const;
  // No more than `count` lanes, still shared.
  LaneList slice(size_t first, size_t count) const;

  // That of packed(), or else what the largest lane needs.
  size_t lane_size() const { return lane_size_; }
  std::span<const uint8_t> bytes() const;

  void push_back(uint64_t bits);
  bool operator==(const LaneList& other) const;

 private:
  std::shared_ptr<Bytes> bytes_;
  size_t first_ = 0;
  size_t size_ = 0;
  size_t lane_size_ = 1;
};

}  // namespace clhunt
