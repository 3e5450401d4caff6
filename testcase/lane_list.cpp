#include "testcase/lane_list.hpp"

#include <algorithm>

namespace clhunt {

LaneList::LaneList(const std::vector<uint64_t>& lanes) {
  for (const uint64_t bits : lanes) push_back(bits);
}

std::vector<uint64_t> LaneList::first(size_t count) const {
  std::vector<uint64_t> lanes(std::min(count, size()));
  for (size_t index = 0; index < lanes.size(); ++index) lanes[index] = (*this)[index];
  return lanes;
}

LaneList LaneList::packed(Bytes bytes, size_t lane_size) {
  LaneList list;
  list.size_ = bytes.size() / lane_size;
  list.lane_size_ = lane_size;
  list.bytes_ = std::make_shared<Bytes>(std::move(bytes));
  return list;
}

LaneList LaneList::slice(size_t first, size_t count) const {
  LaneList part = *this;
  first = std::min(first, size_);
  part.first_ += first;
  part.size_ = std::min(count, size_ - first);
  return part;
}

std::span<const uint8_t> LaneList::bytes() const {
  if (empty()) return {};
  return {bytes_->data() + first_ * lane_size_, size_ * lane_size_};
}

void LaneList::push_back(uint64_t bits) {
  size_t needed = lane_size_;
  while (needed < 8 && (bits >> (8 * needed)) != 0) needed *= 2;
  if (needed != lane_size_ || bytes_.use_count() != 1 || bytes_->size() != size_ * lane_size_) {
    LaneList own = packed({}, needed);
    for (const uint64_t lane : *this) own.push_back(lane);
    *this = std::move(own);
  }
  for (size_t byte = 0; byte < lane_size_; ++byte)
    bytes_->push_back(static_cast<uint8_t>(bits >> (8 * byte)));
  ++size_;
}

bool LaneList::operator==(const LaneList& other) const {
  if (size_ != other.size_) return false;
  if (lane_size_ != other.lane_size_) return std::ranges::equal(*this, other);
  const std::span<const uint8_t> own = bytes();
  const uint8_t* theirs = other.bytes().data();
  return own.data() == theirs || std::memcmp(own.data(), theirs, own.size()) == 0;
}

}  // namespace clhunt
