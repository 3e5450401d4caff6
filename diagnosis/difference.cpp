#include "diagnosis/difference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "runner/comparison.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr size_t kDifferencesShown = 8;
constexpr size_t kLanesForATypicalValue = 4093;  // a prime, so that no row's length hides a column
// Where all outputs cancel to about zero, only the inputs tell how large the rounding errors are.
constexpr double kWeightOfInputs = 0.01;

// An infinity counts as the largest finite value, since rounding may tip one into the other.
double number_in(Scalar scalar, uint64_t bits) {
  if (is_integer(scalar)) {
    return is_unsigned(scalar) ? static_cast<double>(bits & bit_mask(scalar))
                               : static_cast<double>(sign_extend(scalar, bits));
  }
  const double value = decode_float(scalar, bits);
  return std::isinf(value) ? decode_float(scalar, bits - 1) : value;
}

double least_normal(Scalar floating) {
  if (floating == Scalar::Half) return 0x1p-14;
  return floating == Scalar::Float ? 0x1p-126 : std::numeric_limits<double>::min();
}

// The median size of the floating lanes that are neither zero nor as they were `before`.
double typical_value(const Elements& data, const Elements* before = nullptr) {
  if (is_integer(data.type.scalar)) return 0;
  std::vector<double> sizes;
  const size_t count = data.lane_count();
  const size_t looks = std::min(count, kLanesForATypicalValue);
  for (size_t look = 0; look < looks; ++look) {
    const size_t lane = look * count / looks;
    const double size = std::abs(decode_float(data.type.scalar, data.lane(lane)));
    if (std::isnormal(size) && (before == nullptr || before->lane(lane) != data.lane(lane)))
      sizes.push_back(size);
  }
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + (std::ssize(sizes) - 1) / 2;
  std::ranges::nth_element(sizes, middle);
  return *middle;
}

// One buffer after both runs, read as one type.
class BufferView {
 public:
  BufferView(Elements ours, Elements other, const Elements& before, const Leeway& leeway,
             double typical_input, double spread)
      : ours_(std::move(ours)), other_(std::move(other)), scalar_(ours_.type.scalar) {
    if (is_integer(scalar_)) {
      margin_ = std::max(spread, leeway.floats_reach_integers ? 1.0 : 0.0);
      return;
    }
    share_ = tolerance_of(scalar_);
    for (const Scalar used : leeway.floats) share_ = std::max(share_, tolerance_of(used));
    const double typical =
        std::max(typical_value(other_, &before), kWeightOfInputs * typical_input);
    margin_ = std::max({spread, share_ * typical, least_normal(scalar_)});
  }

  bool agrees(size_t lane) const {
    const uint64_t a = ours_.lane(lane) & bit_mask(scalar_);
    const uint64_t b = other_.lane(lane) & bit_mask(scalar_);
    if (is_integer(scalar_)) {
      const auto [low, high] = std::minmax({order_key(scalar_, a), order_key(scalar_, b)});
      return static_cast<double>(high - low) <= margin_;
    }
    if (is_nan(scalar_, a) || is_nan(scalar_, b)) return is_nan(scalar_, a) && is_nan(scalar_, b);
    const double x = number_in(scalar_, a);
    const double y = number_in(scalar_, b);
    return std::abs(x - y) <= std::max(margin_, share_ * std::max(std::abs(x), std::abs(y)));
  }

  // For floats that lie in lanes of another type. Small integers look like subnormal floats.
  bool agrees_in_bytes(size_t offset, size_t size) const {
    const size_t own_size = byte_size(scalar_);
    for (size_t lane = offset / own_size; lane * own_size < offset + size; ++lane) {
      if (lane >= ours_.lane_count()) return false;
      if (ours_.lane(lane) == other_.lane(lane)) continue;
      if (is_subnormal(ours_.lane(lane)) || is_subnormal(other_.lane(lane)) || !agrees(lane))
        return false;
    }
    return true;
  }

 private:
  bool is_subnormal(uint64_t bits) const {
    const double size = std::abs(decode_float(scalar_, bits));
    return size != 0 && size < least_normal(scalar_);
  }

  Elements ours_;
  Elements other_;
  Scalar scalar_;
  double share_ = 0;
  double margin_ = 0;
};

Elements read_as(Scalar scalar, const Elements& data) {
  Bytes bytes = to_bytes(data);
  const size_t count = bytes.size() / byte_size(scalar);
  bytes.resize(count * byte_size(scalar));
  return from_bytes({scalar, 1}, count, std::move(bytes));
}

class Comparer {
 public:
  Comparer(const KernelRun& test, const Leeway& leeway) : test_(test), leeway_(leeway) {
    for (const Argument& argument : test.arguments) {
      const Elements* memory = memory_of(argument);
      if (memory != nullptr && argument.read_only.value_or(true))
        typical_input_ = std::max(typical_input_, typical_value(*memory));
    }
  }

  void compare_buffer(const Output& ours, const Elements& other, double spread) {
    const Elements& before = *memory_of(*find_argument(test_, ours.name));
    if (ours.data == before && other == before) return;
    const BufferView declared(ours.data, other, before, leeway_, typical_input_, spread);
    std::vector<BufferView> hidden;
    const bool is_float = is_floating(before.type.scalar);
    const size_t lane_size = byte_size(before.type.scalar);
    const Expectation* expected = find_expectation(test_, ours.name);
    const auto padding = leeway_.padding.find(ours.name);
    for (size_t lane = 0; lane < before.lane_count(); ++lane) {
      const uint64_t bits = ours.data.lane(lane);
      if ((bits == before.lane(lane) && bits == other.lane(lane)) ||
          (expected != nullptr && !expected->lanes.empty() &&
           expected->lane(lane).kind != Allowed::Kind::Anything) ||
          (padding != leeway_.padding.end() && is_padding(padding->second, before, lane)))
        continue;
      ++difference_.compared;
      if (bits == other.lane(lane) || declared.agrees(lane)) continue;
      if (leeway_.hides_floats && hidden.empty()) {
        for (const Scalar used : leeway_.floats) {
          hidden.emplace_back(read_as(used, ours.data), read_as(used, other), read_as(used, before),
                              leeway_, typical_input_, 0);
        }
      }
      const auto explains = [&](const BufferView& reading) {
        return reading.agrees_in_bytes(before.lane_offset(lane), lane_size);
      };
      if (std::ranges::none_of(hidden, explains) && counts(is_float) &&
          difference_.first.size() < kDifferencesShown) {
        const Allowed expected = Allowed::exactly(other.lane(lane) & bit_mask(other.type.scalar));
        difference_.first.push_back(runner::mismatch_at(ours.name, ours.data, lane, expected));
      }
    }
  }

  // Work-items print in any order, and their characters may intermix.
  void compare_printed(std::string ours, std::string other) {
    const auto is_cut = [](const std::string& text) { return text.find("\n[...]\n") != text.npos; };
    if (!leeway_.prints_exactly || test_.printed || is_cut(ours) || is_cut(other)) return;
    difference_.compared += static_cast<size_t>(std::ranges::count(ours, '\n'));
    std::ranges::sort(ours);
    std::ranges::sort(other);
    if (ours != other && counts(false))
      difference_.first.push_back({"", 0, "the printed text", "another", "one text"});
  }

  Difference take() { return std::move(difference_); }

 private:
  static bool is_padding(const std::vector<bool>& mask, const Elements& layout, size_t lane) {
    for (size_t byte = 0; byte < byte_size(layout.type.scalar); ++byte) {
      if (mask[(layout.lane_offset(lane) + byte) % mask.size()]) return true;
    }
    return false;
  }

  // Notes one value that differs. False if something open explains it.
  bool counts(bool is_float) {
    const bool from_floats = !leeway_.floats.empty() && (is_float || leeway_.floats_reach_integers);
    const std::string& open =
        leeway_.open.empty() && from_floats ? leeway_.open_floats : leeway_.open;
    if (!open.empty()) {
      if (difference_.excuse.empty()) difference_.excuse = open;
      return false;
    }
    ++difference_.count;
    difference_.comes_from_floats &= from_floats;
    return true;
  }

  const KernelRun& test_;
  const Leeway& leeway_;
  double typical_input_ = 0;
  Difference difference_;
};

}  // namespace

Precedents precedents_of(const Prepared& prepared) {
  const KernelRun& test = prepared.test.run();
  const oracle::Judgement& judgement = prepared.judgement;
  Precedents precedents;
  // What a header's @expect leaves out, its author has called open.
  for (const Expectation& expectation : test.expectations)
    precedents[expectation.name].is_open = true;
  for (size_t index = 0; index < judgement.expectations.size(); ++index) {
    const Expectation& derived = judgement.expectations[index];
    const Expectation* held = find_expectation(test, derived.name);
    if (held == nullptr || *held != derived) continue;
    const Scalar scalar = memory_of(*find_argument(test, derived.name))->type.scalar;
    Precedent& precedent = precedents[derived.name] = {};
    for (const oracle::LaneRun& run : judgement.written[index]) {
      for (size_t lane = run.first; lane < run.first + run.count; ++lane) {
        const Allowed allowed = derived.lane(lane);
        precedent.is_open |= allowed.kind == Allowed::Kind::Anything;
        if (allowed.kind == Allowed::Kind::Anything || allowed.kind == Allowed::Kind::Nan) continue;
        precedent.spread = std::max(
            precedent.spread, number_in(scalar, allowed.high) - number_in(scalar, allowed.low));
      }
    }
  }
  return precedents;
}

Difference difference_between(const runner::Result& ours, const runner::Result& other,
                              const KernelRun& test, const Leeway& leeway,
                              const Precedents& precedents) {
  Comparer comparer(test, leeway);
  for (size_t index = 0; index < std::min(ours.outputs.size(), other.outputs.size()); ++index) {
    const auto known = precedents.find(ours.outputs[index].name);
    const Precedent precedent = known == precedents.end() ? Precedent() : known->second;
    if (!precedent.is_open)
      comparer.compare_buffer(ours.outputs[index], other.outputs[index].data, precedent.spread);
  }
  comparer.compare_printed(ours.printed, other.printed);
  return comparer.take();
}

}  // namespace clhunt::diagnosis
