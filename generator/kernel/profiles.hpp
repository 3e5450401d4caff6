// A profile leans the draw of features towards one kind of kernel. A feature's row names the
// profiles that focus on it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "generator/kernel/features.hpp"

namespace clhunt::generator {

enum class Profile : uint8_t {
  Swarm,
  Stencil,
  Loops,
  Barriers,
  Control,
  Vectors,
  Floats,
  Rounding,
  Idioms,
  Aggregates,
  Memory,
  Modern,
  Signatures,
  Builds,
  Builtins,
};

struct ProfileRow {
  Profile profile;
  std::string_view name;
  int share;  // of the kernels made without a profile
  std::string_view description;
  std::vector<Feature> always;  // the first also opens the kernel
  int background;               // the percentage of their popularity that other features keep
  // Writes the kernel's statements.
  void (*body)(Builder&);
};

// In the order of the enum.
std::span<const ProfileRow> profile_table();
const ProfileRow& row_of(Profile profile);

}  // namespace clhunt::generator
