// Work-group collectives, and the uses of sub-group functions whose result is the same however a
// driver divides a group.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

NumericType some_collective_type(Builder& b) {
  const Scalar scalar = some_integer(b);
  return byte_size(scalar) < 4 ? kUInt : NumericType{scalar};
}

void keep_result(Builder& b, const Expr& result) {
  ++b.group_operations;
  declare(b, "t", {result.type, full_range(result.type.scalar)}, result);
}

// any and all return some value that is not zero.
Expr vote(Builder& b, const std::string& prefix, const Expr& test) {
  const std::string name = prefix + b.random.one_of({"any", "all"});
  return binary(Op::NotEqual, builtin(name, {cast(Scalar::Int, test)}), 0);
}

Expr group_broadcast(Builder& b, NumericType type) {
  const Geometry& geometry = b.plan.geometry;
  std::vector<Expr> arguments = {expression(b, type)};
  for (int axis = 0; axis < geometry.dimensions; ++axis) {
    const int source = b.random.below(geometry.local.at(axis));
    arguments.push_back(b.random.chance(50) ? number(source) : hidden(b, source));
  }
  return builtin("work_group_broadcast", std::move(arguments), type);
}

Expr sub_group_result(Builder& b) {
  const NumericType type = some_collective_type(b);
  const Expr one = literal(kUInt, 1);
  switch (b.random.below(7)) {
    case 0: return vote(b, "sub_group_", uniform_condition(b));
    case 6:
      return binary(Op::Less, builtin("get_sub_group_id", {}, kUInt),
                    builtin("get_num_sub_groups", {}, kUInt));
    case 1:
      return builtin("sub_group_broadcast", {uniform_expression(b, type, 1), literal(kUInt, 0)},
                     type);
    case 2:
      return builtin("sub_group_reduce_add", {one}, kUInt) -
             builtin("get_sub_group_size", {}, kUInt);
    case 3: {
      const std::string name =
          b.random.one_of({"sub_group_scan_inclusive_add", "sub_group_scan_exclusive_add"});
      return builtin(name, {one}, kUInt) - builtin("get_sub_group_local_id", {}, kUInt);
    }
    default: {
      const std::string name = b.random.one_of({"sub_group_reduce_", "sub_group_scan_inclusive_"});
      const std::string operation = b.random.one_of({"min", "max"});
      return builtin(name + operation, {uniform_expression(b, type, 1)}, type);
    }
  }
}

// Each sub-group's first item adds that sub-group's sum to the group's.
void emit_group_sum(Builder& b) {
  const Buffer totals =
      add_output(b, kUInt, b.plan.geometry.groups(), full_range(Scalar::UInt), Access::Shared);
  const Expr part = temporary(b, builtin("sub_group_reduce_add", {expression(b, kUInt)}, kUInt));
  const Expr leads = binary(Op::Equal, builtin("get_sub_group_local_id", {}, kUInt), 0);
  const Expr total = address_of(element_of(b, totals, group_id(b)));
  b.emit(if_then(leads, {evaluate(builtin("atomic_add", {total, part}))}));
  ++b.group_operations;
}

// The order of a floating sum is open, so only extremes are taken.
void emit_float_collective(Builder& b, NumericType type) {
  const std::string kind = b.random.one_of({"reduce_", "scan_inclusive_"});
  const std::string operation = b.random.one_of({"min", "max"});
  const Range range = Range::around_zero(1023, 2);
  ++b.group_operations;
  declare(
      b, "t", {type, range},
      builtin("work_group_" + kind + operation, type, range, {expression_within(b, type, range)}));
}

// Makes the kernel ready for sub-group functions, if they may stand here.
bool enable_sub_groups(Builder& b) {
  constexpr std::string_view kSubGroups = "__opencl_c_subgroups";
  // OpenCL C 2.0 has them only as an extension.
  const bool has_extension = b.plan.device.has("cl_khr_subgroups");
  if (!can_share(b) || !b.plan.device.has(kSubGroups) ||
      (!has_extension && b.plan.language == Language::C20)) {
    return false;
  }
  if (has_extension) b.enable("cl_khr_subgroups");
  b.requirements.emplace(kSubGroups);
  return true;
}

Expr sub_group_lane(Builder& b) {
  return builtin("get_sub_group_local_id", kUInt, Range::up_to(b.plan.geometry.group_size() - 1),
                 {});
}

Expr sub_group_size(Builder& b) {
  return builtin("get_sub_group_size", kUInt, {1, b.plan.geometry.group_size()}, {});
}

// A shuffle and its inverse. Each item ends up with its own value, whatever the sub-group's size.
struct RoundTrip {
  const char* there;
  Expr there_by;
  const char* back;
  Expr back_by;
  Expr source;                  // the lane that the first shuffle reads
  std::optional<Expr> returns;  // for which items the second undoes it, if not for all
};

RoundTrip some_round_trip(Builder& b) {
  constexpr std::string_view kRelative = "cl_khr_subgroup_shuffle_relative";
  const Expr lane = sub_group_lane(b);
  const Expr size = sub_group_size(b);
  const Expr step = cast(Scalar::UInt, uniform_trip_count(b, 5));
  const auto step_if = [&](const Expr& test) {
    return temporary(b, conditional(test, step, literal(kUInt, 0)));
  };
  const int form = b.random.below(3);
  if (form == 0) {
    const Expr mask = step_if(binary(Op::Less, lane ^ step, size));
    return {"sub_group_shuffle_xor", mask, "sub_group_shuffle_xor", mask, lane ^ mask};
  }
  if (form == 1 && b.plan.device.has(kRelative)) {
    b.requirements.emplace(kRelative);
    const Expr has_lower = binary(Op::GreaterEqual, lane, step);
    const Expr down = step_if(binary(Op::Less, lane + step, size));
    return {"sub_group_shuffle_down", down,        "sub_group_shuffle_up",
            step_if(has_lower),       lane + down, has_lower};
  }
  const Expr next = temporary(b, (lane + step) % size);
  return {"sub_group_shuffle", next, "sub_group_shuffle", (lane + step * (size - 1)) % size, next};
}

}  // namespace

bool collective_call(Builder& b) {
  if (!can_share(b)) return false;
  if (const Scalar scalar = some_scalar(b); scalar == Scalar::Float || scalar == Scalar::Double) {
    emit_float_collective(b, {scalar});
    return true;
  }
  const NumericType type = some_collective_type(b);
  const int form = b.random.below(6);
  if (form < 2) {
    keep_result(b,
                form == 0 ? vote(b, "work_group_", some_condition(b)) : group_broadcast(b, type));
    return true;
  }
  const std::string kind =
      b.random.one_of({"reduce_", "reduce_", "scan_inclusive_", "scan_exclusive_"});
  const std::string operation = b.random.one_of({"add", "add", "min", "max"});
  Expr value = expression(b, type);
  if (operation == "add" && !is_unsigned(type.scalar)) {
    value = fit(b, std::move(value), Range::around_zero(0xffff));
  }
  keep_result(b, builtin("work_group_" + kind + operation, {std::move(value)}, type));
  return true;
}

bool sub_group_call(Builder& b) {
  if (!enable_sub_groups(b)) return false;
  if (b.random.chance(15)) b.emit(builtin("sub_group_barrier", {word("CLK_LOCAL_MEM_FENCE")}));
  b.can_add_parameter() && b.random.chance(35) ? emit_group_sum(b)
                                               : keep_result(b, sub_group_result(b));
  return true;
}

bool sub_group_shuffle(Builder& b) {
  if (!enable_sub_groups(b)) return false;
  const RoundTrip trip = some_round_trip(b);
  // A shuffle that did nothing would pass a round trip.
  if (b.random.chance(40)) {
    keep_result(b, builtin(trip.there, {sub_group_lane(b), trip.there_by}, kUInt) - trip.source);
    return true;
  }
  const NumericType type = {some_scalar(b)};
  const Expr own = temporary(b, expression(b, type));
  const Expr moved = temporary(b, builtin(trip.there, type, own.range, {own, trip.there_by}));
  const Expr back = temporary(b, builtin(trip.back, type, own.range, {moved, trip.back_by}));
  ++b.group_operations;
  absorb(b, trip.returns ? conditional(*trip.returns, back, own) : back);
  return true;
}

// Each question to the ballot has an answer that a reduction or a scan gives too.
bool sub_group_ballot(Builder& b) {
  if (!enable_sub_groups(b)) return false;
  const Expr lane = sub_group_lane(b);
  const int form = b.random.below(6);
  Expr test = binary(Op::NotEqual, some_condition(b), 0);
  // The lowest or highest bit of an empty ballot is undefined.
  if (form < 2) test = binary(Op::LogicalOr, test, binary(Op::Equal, lane, sub_group_size(b) / 2));
  const Expr holds = temporary(b, test);
  const Expr ballot = temporary(b, builtin("sub_group_ballot", {holds}, {Scalar::UInt, 4}));
  const auto difference = [&](const std::string& question, const char* twin, const Expr& value) {
    keep_result(b, builtin("sub_group_ballot_" + question, {ballot}, kUInt) -
                       builtin(twin, {value}, kUInt));
  };
  const Expr counted = cast(Scalar::UInt, holds);
  switch (form) {
    case 0:
      difference("find_lsb", "sub_group_reduce_min", conditional(holds, lane, sub_group_size(b)));
      break;
    case 1:
      difference("find_msb", "sub_group_reduce_max", conditional(holds, lane, literal(kUInt, 0)));
      break;
    case 2: difference("bit_count", "sub_group_reduce_add", counted); break;
    case 3: difference("inclusive_scan", "sub_group_scan_inclusive_add", counted); break;
    case 4: difference("exclusive_scan", "sub_group_scan_exclusive_add", counted); break;
    default: keep_result(b, binary(Op::NotEqual, builtin("sub_group_inverse_ballot", {ballot}), 0));
  }
  return true;
}

}  // namespace clhunt::generator
