#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <vector>

namespace clhunt {

using Bytes = std::vector<uint8_t>;

// Bit patterns, each in as many bytes as the largest needs. Copies share the bytes until one grows.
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

  size_t size() const { return bytes_ ? bytes_->size() >> log_width_ : 0; }
  bool empty() const { return size() == 0; }
  uint64_t operator[](size_t index) const {
    uint64_t bits = 0;
    std::memcpy(&bits, &(*bytes_)[index << log_width_], size_t{1} << log_width_);
    return bits;
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }
  // No more than `count` lanes, unpacked.
  std::vector<uint64_t> first(size_t count = SIZE_MAX) const;

  void push_back(uint64_t bits);
  bool operator==(const LaneList& other) const;

 private:
  std::shared_ptr<Bytes> bytes_;
  int log_width_ = 0;
};

}  // namespace clhunt
