// work_group_* and sub_group_*: votes, broadcasts, reductions and scans.
#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "oracle/library/library.hpp"
#include "oracle/values/operators.hpp"

namespace clhunt::oracle::library {
namespace {

enum class Fold : uint8_t { Add, Min, Max };
enum class Extent : uint8_t { Reduce, Inclusive, Exclusive };

// Folds the lanes that it is given, in an order that the specification leaves open.
class Accumulator {
 public:
  Accumulator(Fold fold, Scalar type, const Context& context)
      : fold_(fold), type_(type), context_(context) {}

  void add(const Lane& lane) {
    const Lane so_far = total();
    if (fold_ != Fold::Add) {
      const std::array operands = {Value(type_, total_.value_or(lane)), Value(type_, lane)};
      const std::string_view name = fold_ == Fold::Min ? "min" : "max";
      total_ = call(*find_builtin(name, type_), operands, context_).value[0];
    } else if (is_integer(type_) || adds_exactly(lane)) {
      total_ = binary(BinaryOp::Add, type_, so_far, lane, context_);
    } else {
      total_ = worse(Lane::unknown(Cause::Scheduling, context_.line), worse(so_far, lane));
    }
  }

  Lane total() const {
    if (!total_) return identity();
    // A floating sum may or may not start from +0.
    if (fold_ == Fold::Add && is_floating(type_) && total_->is_exact() && total_->bits == 0) {
      return Lane::range(type_, sign_bit(type_), 0);
    }
    return *total_;
  }

 private:
  Lane identity() const {
    if (fold_ == Fold::Add) return Lane{};
    if (is_integer(type_)) {
      return Lane::exact(from_order_key(type_, fold_ == Fold::Min ? bit_mask(type_) : 0));
    }
    const double infinity = std::numeric_limits<double>::infinity();
    return Lane::exact(encode_float(type_, fold_ == Fold::Min ? infinity : -infinity));
  }

  // Multiples of one power of two add without rounding, in any order, while the sum of their
  // magnitudes is a small enough multiple of it. A grain of 2^-14 keeps even half clear of
  // denormals.
  bool adds_exactly(const Lane& lane) {
    const bool is_zero =
        lane.kind == Lane::Kind::Range && lane.bits == sign_bit(type_) && lane.high == 0;
    if (is_zero) return true;
    if (!lane.is_exact() || lane.high != 0) return false;
    const double value = decode_float(type_, lane.bits);
    magnitudes_ += std::abs(value);
    while (grain_ > 0x1p-14 && std::fmod(value, grain_) != 0) grain_ /= 2;
    const int digits = type_ == Scalar::Half ? 11 : type_ == Scalar::Float ? 24 : 53;
    return std::fmod(value, grain_) == 0 && magnitudes_ < std::ldexp(grain_, digits);
  }

  Fold fold_;
  Scalar type_;
  const Context& context_;
  std::optional<Lane> total_;
  double magnitudes_ = 0;
  double grain_ = 1;
};

// `variant` is the Fold, and `immediate` the Extent.
void fold_values(const Instruction& in, std::span<WorkItem> items) {
  const auto extent = static_cast<Extent>(in.immediate);
  Accumulator sum(static_cast<Fold>(in.variant), in.type, items.front().context_at(in));
  for (WorkItem& item : items) {
    const Lane before = sum.total();
    sum.add(item.read(in.site->arguments[0])[0]);
    item[in.result] = extent == Extent::Exclusive ? before : sum.total();
  }
  if (extent != Extent::Reduce) return;
  for (WorkItem& item : items) item[in.result] = sum.total();
}

// `variant` is the answer that one work-item can force: 1 for any, 0 for all.
void vote(const Instruction& in, std::span<WorkItem> items) {
  bool is_forced = false;
  Lane doubt{};
  for (WorkItem& item : items) {
    const Lane holds = truth(Scalar::Int, argument(in, item, 0), item.context_at(in));
    is_forced = is_forced || (holds.is_exact() && holds.bits == in.variant);
    doubt = worse(doubt, holds);
  }
  const Lane some_nonzero = Lane::range(Scalar::UInt, 1, UINT32_MAX);
  const Lane answer = is_forced == (in.variant == 1) ? some_nonzero : Lane{};
  for (WorkItem& item : items) item[in.result] = doubt.is_opaque() ? doubt : answer;
}

void broadcast(const Instruction& in, std::span<WorkItem> items) {
  const Triple size =
      in.site->joins_sub_group ? Triple{items.size(), 1, 1} : items.front().machine->group.size;
  size_t index = 0;
  for (size_t axis = in.site->arguments.size() - 1; axis-- > 0;) {
    const size_t id = uniform_argument(in, items, axis + 1).bits;
    if (id >= size.at(axis)) {
      throw Fault(Problem::BadBuiltinCall,
                  fmt::format("{} names work-item {} of {}", in.site->name, id, size.at(axis)));
    }
    index = index * size.at(axis) + id;
  }
  const Value value = items[index].read(in.site->arguments[0]);
  for (WorkItem& item : items) item.write(in.result, value);
}

bool bind_fold(std::string_view name, Instruction& instruction) {
  constexpr std::array<std::string_view, 3> kExtents = {"reduce_", "scan_inclusive_",
                                                        "scan_exclusive_"};
  constexpr std::array<std::string_view, 3> kFolds = {"add", "min", "max"};
  for (size_t extent = 0; extent < kExtents.size(); ++extent) {
    if (!take_prefix(name, kExtents.at(extent))) continue;
    const auto* fold = std::ranges::find(kFolds, name);
    instruction.immediate = extent;
    instruction.variant = static_cast<uint8_t>(fold - kFolds.begin());
    return fold != kFolds.end();
  }
  return false;
}

}  // namespace

bool bind_collective(CallSite& site, Instruction& instruction) {
  std::string_view name = site.name;
  site.joins_sub_group = take_prefix(name, "sub_group_");
  if (!site.joins_sub_group && !take_prefix(name, "work_group_")) return false;
  if (name == "any" || name == "all") {
    site.rendezvous = vote;
    instruction.variant = name == "any" ? 1 : 0;
  } else if (name == "broadcast") {
    site.rendezvous = broadcast;
  } else if (bind_fold(name, instruction)) {
    site.rendezvous = fold_values;
  } else {
    return false;
  }
  instruction.run = wait_for_others;
  return true;
}

}  // namespace clhunt::oracle::library
