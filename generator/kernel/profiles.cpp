// The one table of profiles.
#include "generator/kernel/profiles.hpp"

#include "generator/kernel/body.hpp"
#include "generator/kernel/builtins/builtins.hpp"

namespace clhunt::generator {

std::span<const ProfileRow> profile_table() {
  using enum Feature;
  // Columns: profile, name, share, description, always, background, body.
  // clang-format off
  static const std::vector<ProfileRow> table = {
    {Profile::Swarm, "swarm", 16, "any features, each by its own popularity", {}, 100, mixed_body},
    {Profile::Stencil, "stencil", 4, "finite-volume stencils on float8 and its kin",
     {Stencils, Vectors, Float, DotProducts, Subscripts}, 50, mixed_body},
    {Profile::Loops, "loops", 10, "nests and other loop shapes around small bodies",
     {LoopNests}, 55, mixed_body},
    {Profile::Barriers, "barriers", 12, "barriers among branches, loops and returns",
     {}, 45, mixed_body},
    {Profile::Control, "control", 5, "branches, switches, jumps and never-taken paths",
     {}, 50, mixed_body},
    {Profile::Vectors, "vectors", 8, "lanes, conversions and built-ins on vectors",
     {Vectors}, 55, mixed_body},
    {Profile::Floats, "floats", 10, "exact floating point, special values and conversions",
     {Float}, 55, mixed_body},
    {Profile::Rounding, "rounding", 4, "floating arithmetic that rounds, often with relaxed math",
     {RoundedArithmetic, Float}, 50, mixed_body},
    {Profile::Idioms, "idioms", 6, "what optimisers recognise and rewrite", {}, 50, mixed_body},
    {Profile::Aggregates, "aggregates", 8, "structs, unions, arrays and pointers to them",
     {Structs}, 50, mixed_body},
    {Profile::Memory, "memory", 5, "atomics, asynchronous copies, images and vector loads",
     {}, 60, mixed_body},
    {Profile::Modern, "modern", 5, "OpenCL C 2.0 and 3.0, where the device has them",
     {LanguageStandard}, 80, mixed_body},
    {Profile::Signatures, "signatures", 6, "kinds of arguments and shapes of launches",
     {}, 60, mixed_body},
    {Profile::Builds, "builds", 2, "build options and routes", {}, 100, mixed_body},
    {Profile::Builtins, "builtins", 26, "a sweep of every built-in and conversion on edge values",
     {Vectors, NarrowIntegers, Int64, Float, Double, Half}, 0, write_builtin_sweep},
  };
  // clang-format on
  return table;
}

const ProfileRow& row_of(Profile profile) { return profile_table()[static_cast<size_t>(profile)]; }

}  // namespace clhunt::generator
