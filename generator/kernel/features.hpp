// Everything that a kernel may use. Each kernel draws its own small subset. The table in
// features.cpp has one row for each, and features/ holds the code that the rows point to.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "generator/generator.hpp"
#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

class Builder;

enum class Feature : uint8_t {
  // Types
  Vectors,
  NarrowIntegers,
  Int64,
  Float,
  Double,
  Half,
  // Expressions
  Arithmetic,
  Bitwise,
  Shifts,
  Division,
  Comparisons,
  Selection,
  Swizzles,
  VectorLiterals,
  Subscripts,
  Conversions,
  RoundedConversions,
  SpecialFloats,
  IntegerBuiltins,
  FloatBuiltins,
  RelationalBuiltins,
  Shuffles,
  DotProducts,
  InexactBuiltins,
  WorkItemQueries,
  BitIdioms,
  ArithmeticIdioms,
  // Control flow
  Assignments,
  Declarations,
  Branches,
  Switches,
  Loops,
  WhileLoops,
  LoopNests,
  FusibleLoops,
  Reductions,
  ClosedFormSums,
  CopyLoops,
  LongLoops,
  UnrollHints,
  LoopJumps,
  Gotos,
  EarlyReturns,
  NeverTaken,
  Helpers,
  Stencils,
  // Work-groups
  Barriers,
  BarrierBranches,
  BarrierLoops,
  LocalExchange,
  GlobalExchange,
  TreeReductions,
  Scans,
  AsyncCopies,
  Atomics,
  C11Atomics,
  Collectives,
  SubGroups,
  // Memory
  Arrays,
  Structs,
  Unions,
  CompoundLiterals,
  ConstantTables,
  Pointers,
  GenericPointers,
  GlobalStores,
  VectorLoads,
  HalfStorage,
  Images,
  Printf,
  // Signatures and launches
  Volatile,
  Restrict,
  ValueArguments,
  StructArguments,
  ConstantArguments,
  LocalArguments,
  KernelAttributes,
  Dimensions,
  Offsets,
  NonUniformGroups,
  // Builds
  OptDisable,
  LanguageStandard,
  MathOptions,
  CompileThenLink,
  ThroughBinary,
};

enum class Language : uint8_t { C11, C12, C20, C30 };

// Emits statements and returns true, or does nothing where it does not apply.
using StatementMaker = bool (*)(Builder&);
// An expression of exactly this type, at most `depth` operations deep; or nothing where it does
// not apply. It has no side effect.
using ExpressionMaker = std::optional<Expr> (*)(Builder&, NumericType type, int depth);

struct Needs {
  Language language = Language::C11;
  std::string_view capability;  // a name in Capabilities::features
};

struct FeatureRow {
  Feature feature;
  std::string_view name;
  int popularity;  // the percentage of kernels that may use it; 100 is always
  int weight;      // how often its makers are tried, in a kernel that has it
  StatementMaker statement;
  ExpressionMaker expression;
  std::string_view description;
  Needs needs;
};

// In the order of the enum.
std::span<const FeatureRow> feature_table();
const FeatureRow& row_of(Feature feature);

}  // namespace clhunt::generator
