// All that is drawn before the first statement: the kernel's features and their weights, its few
// types, its size and its launch.
#pragma once

#include <array>
#include <vector>

#include "generator/kernel/profiles.hpp"
#include "generator/random.hpp"

namespace clhunt::generator {

// Unused dimensions have size 1.
struct Geometry {
  int dimensions = 1;
  std::array<int, 3> global = {1, 1, 1};
  std::array<int, 3> local = {1, 1, 1};
  std::array<int, 3> offset = {0, 0, 0};
  // The driver chooses the groups. The kernel is then written as one group that never converges.
  bool has_null_local = false;

  int items() const { return global[0] * global[1] * global[2]; }
  int group_size() const { return local[0] * local[1] * local[2]; }
  int groups_along(int axis) const { return (global.at(axis) - 1) / local.at(axis) + 1; }
  int groups() const { return groups_along(0) * groups_along(1) * groups_along(2); }
  bool has_offset() const { return offset != std::array{0, 0, 0}; }
  // The last group is smaller than the others.
  bool is_ragged() const { return global[0] % local[0] != 0; }
};

// How the kernel spells its work-item ids. Compilers treat a call and a variable differently.
enum class IdStyle : uint8_t { UInt, Int, SizeT, Calls };

struct Plan {
  uint64_t seed = 0;
  Profile profile{};
  Capabilities device;
  Language language = Language::C12;
  std::vector<int> weights;  // by feature; zero for those left out
  std::vector<NumericType> types;
  Geometry geometry;
  IdStyle id_style = IdStyle::UInt;
  int size = 0;              // characters of statements to aim for
  int expression_depth = 2;  // of a typical expression
  int trip_limit = 1;        // how often one work-item may run any one statement
  uint64_t builtin_key = 0;  // decides which built-ins are in this kernel's subset

  bool has(Feature feature) const { return weights[static_cast<size_t>(feature)] > 0; }
};

Plan draw_plan(const Request& request, Random& random);

// The lane types that the plan's features permit; its `types` use a few of them.
std::vector<Scalar> allowed_scalars(const Plan& plan);

}  // namespace clhunt::generator
