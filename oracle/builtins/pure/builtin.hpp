// OpenCL C's pure built-in functions. One table row holds each one's overloads, domain, accuracy
// and meaning. The oracle looks a name up and calls it on Values; the generator lists the
// overloads. Conversions are in oracle/values/convert.hpp.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "oracle/values/context.hpp"
#include "oracle/values/value.hpp"

namespace clhunt::oracle {

enum class Family : uint8_t { Integer, Math, Common, Geometric, Relational, Shuffle };

// What the arguments must satisfy in every lane. Outside it the result is Unspecified.
enum class Domain : uint8_t {
  Total,
  Finite,            // no infinity or NaN
  OrderedBounds,     // (x, low, high) with low <= high
  OrderedEdges,      // (edge0, edge1, x), finite, with edge0 < edge1
  UnitWeight,        // (x, y, weight), finite, with the weight in [0, 1]
  Factors24,         // the first two fit 24 bits, and a signed result does not overflow
  NoSignedOverflow,  // the final addition does not overflow a signed type
  ReducedAngle,      // at most 2^16 in magnitude
};

enum class Precision : uint8_t {
  Exact,      // one result, but for flushed denormals, zero signs and NaN payloads
  Bounded,    // a range: fit for an output, but not for a branch, an index or a hash
  Unbounded,  // implementation-defined
};

struct Overload {
  NumericType result;
  std::vector<NumericType> parameters;
  // What a last, pointer parameter points to: frexp, modf, fract, sincos, remquo, lgamma_r.
  std::optional<NumericType> second_result;
  bool operator==(const Overload&) const = default;
};

struct CallResult {
  Value value;
  std::optional<Value> second;
};

struct Definition;  // in definition.hpp

struct Builtin {
  std::string_view name;
  Family family;
  Domain domain;
  std::string_view requirement;  // a name in Capabilities::features, or empty
  const Definition* definition;
};

std::span<const Builtin> all_builtins();

// Null if there is none. min, max and clamp have one row for integers and one for floating types,
// so the lane type of the first argument is needed.
const Builtin* find_builtin(std::string_view name, Scalar first_argument);

std::vector<Overload> overloads(const Builtin& builtin);

// Whether the device has the built-in and every type in the overload.
bool is_available(const Builtin& builtin, const Overload& overload, const Capabilities& device);

// `type` is the lane type of the first argument.
Precision precision(const Builtin& builtin, Scalar type);

// `arguments` have the parameter types of one overload, without the pointer for a second result.
// Scalars among vectors need no broadcast. Throws std::invalid_argument if no overload has that
// many parameters.
CallResult call(const Builtin& builtin, std::span<const Value> arguments, const Context& context);

}  // namespace clhunt::oracle
