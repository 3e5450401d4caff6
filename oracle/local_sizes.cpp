#include "oracle/local_sizes.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "oracle/parameters.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle {
namespace {

constexpr size_t kUsualGroupSize = 64;
constexpr size_t kLargestChosenGroup = 4096;

// The longest rows first, as drivers choose them.
std::vector<size_t> dividing_group(const std::vector<size_t>& global, size_t room,
                                   const Capabilities& device) {
  room = std::clamp<size_t>(device.max_group_size, 1, room);
  std::vector<size_t> local;
  for (size_t axis = 0; axis < std::min<size_t>(global.size(), 3); ++axis) {
    size_t side =
        std::max<size_t>(std::min({room, global[axis], device.max_group_extent[axis]}), 1);
    while (global[axis] % side != 0) --side;
    local.push_back(side);
    room /= side;
  }
  return local;
}

}  // namespace

bool sees_its_group(const syntax::Tree& tree, syntax::DeclId kernel) {
  bool sees = false;
  for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& each) {
    const std::string_view name =
        each.kind == syntax::ExprKind::BuiltinCall ? each.text : std::string_view();
    sees = sees || name == "barrier" || name.find("local_") != std::string_view::npos ||
           name.find("group") != std::string_view::npos ||
           tree[each.type].space == syntax::AddressSpace::Local;
  });
  return sees;
}

std::vector<std::vector<size_t>> likely_local_sizes(const syntax::Tree& tree, syntax::DeclId kernel,
                                                    const std::vector<size_t>& global,
                                                    const Capabilities& device) {
  if (const auto required = required_group_size(tree, kernel))
    return {{required->begin(), required->begin() + std::min<ptrdiff_t>(std::ssize(global), 3)}};
  std::vector<std::vector<size_t>> sizes = {dividing_group(global, kUsualGroupSize, device)};
  if (!sees_its_group(tree, kernel)) return sizes;
  std::vector<size_t> rooms = {1, kLargestChosenGroup};
  // A few sizes can agree by chance, so a launch that is cheap to run gets those between too.
  const double items =
      std::accumulate(global.begin(), global.end(), 1.0, std::multiplies<double>());
  for (size_t room = 2; items <= kLargestChosenGroup && static_cast<double>(room) < items; ++room)
    rooms.push_back(room);
  for (const size_t room : rooms) {
    std::vector<size_t> local = dividing_group(global, room, device);
    if (std::ranges::count(sizes, local) == 0) sizes.push_back(std::move(local));
  }
  return sizes;
}

}  // namespace clhunt::oracle
