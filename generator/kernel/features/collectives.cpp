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
  switch (b.random.below(6)) {
    case 0: return vote(b, "sub_group_", uniform_condition(b));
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
  // OpenCL C 2.0 has them only as an extension.
  const bool has_extension = b.plan.device.has("cl_khr_subgroups");
  if (!can_share(b) || (!has_extension && b.plan.language == Language::C20)) return false;
  if (has_extension) b.enable("cl_khr_subgroups");
  if (b.random.chance(15)) b.emit(builtin("sub_group_barrier", {word("CLK_LOCAL_MEM_FENCE")}));
  b.can_add_parameter() && b.random.chance(35) ? emit_group_sum(b)
                                               : keep_result(b, sub_group_result(b));
  return true;
}

}  // namespace clhunt::generator
