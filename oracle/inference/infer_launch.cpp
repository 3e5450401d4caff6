#include "oracle/inference/inference.hpp"
#include "oracle/parameters.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::inference {
namespace {

// By the number of dimensions: several small groups.
constexpr std::array<std::array<size_t, 3>, 3> kGlobalSizes = {{{16, 1, 1}, {8, 8, 1}, {4, 4, 4}}};
constexpr std::array<std::array<size_t, 3>, 3> kLocalSizes = {{{4, 1, 1}, {4, 2, 1}, {2, 2, 2}}};

size_t dimensions_used(const syntax::Tree& tree, syntax::DeclId kernel) {
  size_t dimensions = 1;
  for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& call) {
    if (call.kind != syntax::ExprKind::BuiltinCall || call.operands.size() != 1 ||
        !call.text.starts_with("get_") || !call.text.ends_with("_id")) {
      return;
    }
    const syntax::Expr& axis = tree[as_written(tree, call.operands[0])];
    const bool is_known = axis.kind == syntax::ExprKind::Literal;
    if (!is_known || axis.bits < 3)
      dimensions = std::max<size_t>(dimensions, is_known ? axis.bits + 1 : 3);
  });
  return dimensions;
}

}  // namespace

Launch infer_launch(const syntax::Tree& tree, syntax::DeclId kernel, Launch given,
                    const Capabilities& device) {
  const auto required = required_group_size(tree, kernel);
  size_t dimensions = std::max({given.global.size(), given.local.size(), given.offset.size()});
  if (given.global.empty()) dimensions = std::max(dimensions, dimensions_used(tree, kernel));
  for (size_t axis = 0; required && axis < 3; ++axis) {
    if (required->at(axis) > 1) dimensions = std::max(dimensions, axis + 1);
  }
  dimensions = std::min<size_t>(dimensions, 3);

  Launch launch = std::move(given);
  const bool choose_local = launch.local.empty();
  const bool choose_global = launch.global.empty();
  launch.global.resize(dimensions, 1);
  launch.local.resize(dimensions, 1);
  if (!launch.offset.empty()) launch.offset.resize(dimensions, 0);
  size_t room = device.max_group_size;
  for (size_t axis = 0; axis < dimensions; ++axis) {
    size_t& local = launch.local[axis];
    const size_t usual_global = kGlobalSizes.at(dimensions - 1).at(axis);
    if (choose_local && required) {
      local = required->at(axis);
    } else if (choose_local) {
      local = std::min(
          {kLocalSizes.at(dimensions - 1).at(axis), room, device.max_group_extent.at(axis)});
      while (local > 1 && (choose_global ? usual_global : launch.global[axis]) % local != 0)
        --local;
      room /= std::max<size_t>(local, 1);
    }
    if (choose_global && local != 0) {
      launch.global[axis] = local * std::max<size_t>(usual_global / local, axis == 0 ? 2 : 1);
    }
  }
  return launch;
}

}  // namespace clhunt::oracle::inference
