// The work-item functions, in every dimension and beyond the last.
#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

Expr size_query(Builder& b, int axis) {
  const Geometry& geometry = b.plan.geometry;
  const int local = geometry.local.at(axis);
  const int groups = geometry.groups_along(axis);
  switch (b.random.below(6)) {
    case 0:
      return work_item_query("get_global_size", axis, Range::exactly(geometry.global.at(axis)),
                             true);
    case 1:
      return work_item_query("get_local_size", axis, {geometry.is_ragged() ? 1 : local, local},
                             true);
    case 2: return work_item_query("get_num_groups", axis, Range::exactly(groups), true);
    case 3: return work_item_query("get_group_id", axis, Range::up_to(groups - 1), true);
    case 4:
      return work_item_query("get_global_offset", axis, Range::exactly(geometry.offset.at(axis)),
                             true);
    default: return builtin("get_work_dim", kUInt, Range::exactly(geometry.dimensions), {});
  }
}

Expr linear_id_query(const char* name, int count) {
  Expr call = builtin(name, kUInt, Range::up_to(count - 1), {});
  call.uniform = false;
  return from_size_t(call);
}

Expr id_query(Builder& b, int axis) {
  const Geometry& geometry = b.plan.geometry;
  if (b.plan.language >= Language::C20 && b.random.chance(40)) {
    switch (b.random.below(3)) {
      case 0: return linear_id_query("get_global_linear_id", geometry.items());
      case 1: return linear_id_query("get_local_linear_id", geometry.group_size());
      default:
        return work_item_query("get_enqueued_local_size", axis,
                               Range::exactly(geometry.local.at(axis)), true);
    }
  }
  if (b.random.chance(50)) {
    return work_item_query("get_local_id", axis, Range::up_to(geometry.local.at(axis) - 1), false);
  }
  const int first = geometry.offset.at(axis);
  return work_item_query("get_global_id", axis, {first, first + geometry.global.at(axis) - 1},
                         false);
}

}  // namespace

std::optional<Expr> query_expression(Builder& b, NumericType type, int /*depth*/) {
  const int axis = b.random.below(b.random.chance(85) ? b.plan.geometry.dimensions : 3);
  const bool of_size = b.control().uniform_only || b.random.chance(40);
  return convert(b, of_size ? size_query(b, axis) : id_query(b, axis), type);
}

}  // namespace clhunt::generator
