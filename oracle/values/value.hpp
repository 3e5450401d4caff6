#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "oracle/values/lane.hpp"

namespace clhunt::oracle {

// A scalar or vector. Only the lanes in use are set or copied, so a scalar is cheap.
class Value {
 public:
  Value() : Value(Scalar::Int, Lane{}) {}
  Value(Scalar scalar, const Lane& lane) : type_{scalar, 1} { lanes_[0] = lane; }
  explicit Value(NumericType type, const Lane& every_lane = {}) : type_(type) {
    std::fill_n(lanes_.begin(), type.width, every_lane);
  }
  Value(const Value& other) : type_(other.type_) { copy_lanes(other); }
  Value& operator=(const Value& other) {
    if (this == &other) return *this;
    type_ = other.type_;
    copy_lanes(other);
    return *this;
  }

  NumericType type() const { return type_; }
  Scalar scalar() const { return type_.scalar; }
  int width() const { return type_.width; }

  Lane& operator[](size_t index) { return lanes_[index]; }
  const Lane& operator[](size_t index) const { return lanes_[index]; }
  // Lane `index`, or the only lane of a scalar that stands among vectors.
  const Lane& broadcast(size_t index) const { return lanes_[type_.width == 1 ? 0 : index]; }
  std::span<Lane> lanes() { return {lanes_.data(), static_cast<size_t>(type_.width)}; }
  std::span<const Lane> lanes() const { return {lanes_.data(), static_cast<size_t>(type_.width)}; }

  bool is_exact() const { return std::ranges::all_of(lanes(), &Lane::is_exact); }
  bool operator==(const Value& other) const {
    return type_ == other.type_ && std::ranges::equal(lanes(), other.lanes());
  }

 private:
  void copy_lanes(const Value& other) {
    lanes_[0] = other.lanes_[0];
    for (int i = 1; i < type_.width; ++i) lanes_[i] = other.lanes_[i];
  }

  NumericType type_;
  std::array<Lane, 16> lanes_;
};

}  // namespace clhunt::oracle
