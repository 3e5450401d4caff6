// work_group_* and sub_group_*: votes, broadcasts, reductions and scans.
#include <fmt/core.h>

#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/interpreter/contraction.hpp"
#include "oracle/values/float_set.hpp"
#include "oracle/values/regrouping.hpp"

namespace clhunt::oracle::stateful {
namespace {

enum class Fold : uint8_t { Add, Min, Max, Multiply, And, Or, Xor };
enum class Extent : uint8_t { Reduce, Inclusive, Exclusive, Clustered };

// Folds the lanes that it is given, in an order that the specification leaves open.
class Accumulator {
 public:
  Accumulator(Fold fold, Scalar type, const Context& context)
      : fold_(fold), type_(type), context_(context) {}

  void add(const Lane& lane) { total_ = total_ ? combined(*total_, lane) : alone(lane); }
  Lane total() const { return total_.value_or(identity()); }

 private:
  // A floating sum may or may not start from +0.
  Lane alone(const Lane& lane) const {
    const bool is_sum = fold_ == Fold::Add && is_floating(type_);
    return is_sum ? regrouped_sum(type_, Lane{}, unrounded(type_, lane), context_) : lane;
  }

  Lane combined(const Lane& a, const Lane& b) const {
    if (fold_ == Fold::Min || fold_ == Fold::Max) return extreme(a, b);
    if (is_floating(type_)) {
      return fold_ == Fold::Add ? regrouped_sum(type_, a, unrounded(type_, b), context_)
                                : regrouped_product(type_, a, b, context_);
    }
    using enum BinaryOp;
    constexpr std::array kOperations = {Add, Add, Add, Multiply, And, Or, Xor};
    return binary(kOperations.at(static_cast<size_t>(fold_)), type_, a, b, context_);
  }

  // Unlike min and max, these take infinities, which are their identities. NaN is left open.
  Lane extreme(const Lane& a, const Lane& b) const {
    for (const Lane& lane : {a, b}) {
      const std::optional<FloatSet> set =
          is_floating(type_) ? float_set(type_, lane) : std::nullopt;
      if (set && set->nan) return Lane::unknown(Cause::ImplementationDefined, context_.line);
    }
    const std::string_view name = fold_ == Fold::Min ? "fmin" : "fmax";
    const std::array operands = {Value(type_, a), Value(type_, b)};
    return call(*find_builtin(name.substr(is_floating(type_) ? 0 : 1), type_), operands, context_)
        .value[0];
  }

  Lane identity() const {
    if (fold_ == Fold::Multiply) return Lane::exact(encode(type_, 1));
    if (fold_ == Fold::And) return Lane::exact(bit_mask(type_));
    if (fold_ != Fold::Min && fold_ != Fold::Max) return Lane{};
    if (is_integer(type_)) {
      return Lane::exact(from_order_key(type_, fold_ == Fold::Min ? bit_mask(type_) : 0));
    }
    return Lane::exact(encode_float(type_, fold_ == Fold::Min ? kInfinity : -kInfinity));
  }

  Fold fold_;
  Scalar type_;
  const Context& context_;
  std::optional<Lane> total_;
};

void fold_among(const Instruction& in, std::span<WorkItem> items, Extent extent) {
  Accumulator sum(static_cast<Fold>(in.variant), in.type, items.front().context_at(in));
  for (WorkItem& item : items) {
    const Lane before = sum.total();
    sum.add(item.read(in.site->arguments[0])[0]);
    item[in.result] = extent == Extent::Exclusive ? before : sum.total();
  }
  if (extent != Extent::Reduce) return;
  for (WorkItem& item : items) item[in.result] = sum.total();
}

// `variant` is the Fold, and `immediate` the Extent.
void fold_values(const Instruction& in, std::span<WorkItem> items) {
  if (opens_if_diverged(in, items)) return;
  const auto extent = static_cast<Extent>(in.immediate);
  if (extent != Extent::Clustered) return fold_among(in, items, extent);
  const size_t size = cluster_size(in, items.front(), 1);
  for (size_t first = 0; first < items.size(); first += size) {
    fold_among(in, items.subspan(first, std::min(size, items.size() - first)), Extent::Reduce);
  }
}

// `variant` is the answer that one work-item can force: 1 for any, 0 for all.
void vote(const Instruction& in, std::span<WorkItem> items) {
  if (opens_if_diverged(in, items)) return;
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
  constexpr std::array<std::string_view, 4> kExtents = {"reduce_", "scan_inclusive_",
                                                        "scan_exclusive_", "clustered_reduce_"};
  constexpr std::array<std::string_view, 7> kFolds = {"add", "min", "max", "mul",
                                                      "and", "or",  "xor"};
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
  const bool is_non_uniform = take_prefix(name, "non_uniform_");
  if (name == "any" || name == "all") {
    site.rendezvous = vote;
    instruction.variant = name == "any" ? 1 : 0;
  } else if (name == "broadcast" && !is_non_uniform) {
    site.rendezvous = broadcast;
  } else if (bind_fold(name, instruction)) {
    site.rendezvous = fold_values;
  } else {
    return false;
  }
  site.may_diverge = is_non_uniform || name.starts_with("clustered_");
  instruction.run = wait_for_others;
  return true;
}

}  // namespace clhunt::oracle::stateful
