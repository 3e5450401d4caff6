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

void LaneList::push_back(uint64_t bits) {
  int needed = log_width_;
  while (needed < 3 && (bits >> (8 << needed)) != 0) ++needed;
  if (needed != log_width_ || bytes_.use_count() != 1) {
    LaneList own;
    own.bytes_ = std::make_shared<Bytes>();
    own.log_width_ = needed;
    for (const uint64_t lane : *this) own.push_back(lane);
    *this = std::move(own);
  }
  for (int byte = 0; byte < 1 << log_width_; ++byte)
    bytes_->push_back(static_cast<uint8_t>(bits >> (8 * byte)));
}

bool LaneList::operator==(const LaneList& other) const {
  return bytes_ == other.bytes_ || std::ranges::equal(*this, other);
}

}  // namespace clhunt
