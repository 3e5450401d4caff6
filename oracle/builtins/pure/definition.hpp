// One row of the table of built-ins. Each family's rows are in the file of its name.
#pragma once

#include <variant>

#include "oracle/builtins/pure/overload_set.hpp"
#include "oracle/values/evaluate.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle {

// The error bound in ULPs for each floating type, or kUnbounded.
struct Accuracy {
  double half = 0;
  double single = 0;
  double twice = 0;

  constexpr double ulps(Scalar type) const {
    return type == Scalar::Half ? half : type == Scalar::Float ? single : twice;
  }
};
inline constexpr double kUnbounded = kInfinity;

// One lane of an integer function. The result is cut to the result type.
struct IntegerCall {
  Scalar type;
  Wide x, y, z;
};
using IntegerMeaning = Wide (*)(const IntegerCall&);

// One lane of a floating function, on single values. Flushing and ranges are the caller's.
struct RealCall {
  Scalar type;
  double x, y, z;
  double ulps;
  const FloatRules& rules;
};
using RealMeaning = FloatSet (*)(const RealCall&);

// A function of whole vectors, or one that passes lanes through.
struct VectorCall {
  std::span<const Value> arguments;
  NumericType result;
  double ulps;
  const Context& context;
};
using VectorMeaning = Value (*)(const VectorCall&);

// The absolute error that unsafe math allows a result of this magnitude, or kUnbounded.
struct RelaxedCall {
  double x, y;
  double result;
};
using RelaxedError = double (*)(const RelaxedCall&);

struct Definition {
  std::string_view name;
  OverloadSet overload_set;
  std::variant<IntegerMeaning, RealMeaning, VectorMeaning> meaning;
  Accuracy accuracy = {};
  Slope slope = Slope::Irregular;
  Domain domain = Domain::Total;
  RealMeaning second_meaning = nullptr;
  std::string_view requirement = {};
  bool always_may_flush = false;              // whatever the device says of denormals
  VectorMeaning regrouped_meaning = nullptr;  // what unsafe math may make of it
  RelaxedError relaxed_error = nullptr;       // the table fills this in
};

std::vector<Definition> integer_definitions();
std::vector<Definition> exact_math_definitions();
std::vector<Definition> approximate_math_definitions();
std::vector<Definition> common_definitions();
std::vector<Definition> geometric_definitions();
std::vector<Definition> relational_definitions();
std::vector<Definition> shuffle_definitions();

// In relaxed_math.cpp.
RelaxedError relaxed_error_of(std::string_view name);
// What unsafe math allows, where `strict` is what is allowed without it.
FloatSet relaxed(const Definition& row, const RealCall& call, const FloatSet& strict);
Value regrouped_multiply_add(const VectorCall& call);

// fmin and fmax, which other functions are defined by.
FloatSet least_of(double x, double y);
FloatSet greatest_of(double x, double y);

}  // namespace clhunt::oracle
