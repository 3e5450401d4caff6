// Everything that a kernel may use. Each kernel draws its own small subset. The table in
// features.def has one row for each, and features/ holds the code that the rows point to.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generator/generator.hpp"
#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

class Builder;

enum class Feature : uint8_t {
#define FEATURE(id, ...) id,
#include "generator/kernel/features.def"
#undef FEATURE
};

enum class Language : uint8_t { C11, C12, C20, C30 };

// Emits statements and returns true, or does nothing where it does not apply.
using StatementMaker = bool (*)(Builder&);
// An expression of exactly this type, at most `depth` operations deep; or nothing where it does
// not apply. It has no side effect.
using ExpressionMaker = std::optional<Expr> (*)(Builder&, NumericType type, int depth);

struct Needs {
  std::string_view capability;  // a name in Capabilities::features
  Language language = Language::C11;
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
  std::vector<Profile> focus;  // the profiles in which it is drawn often, and weighs more
  std::string_view calls;      // the built-ins that it calls by name; get_{a,b} is get_a and get_b
  bool is_build = false;       // it changes how the program is built, which keeps it out of batches
};

// In the order of the enum.
std::span<const FeatureRow> feature_table();
const FeatureRow& row_of(Feature feature);
// The built-ins in the rows' `calls`. All others are drawn from the oracle's table.
std::vector<std::string> directly_called_builtins();

}  // namespace clhunt::generator
