// What the oracle knows about one scalar. Lanes go into the operators (operators.hpp), the
// conversions (convert.hpp) and the built-ins (oracle/builtins/pure/); lanes come out that hold
// every result a conforming device may give.
#pragma once

#include <cstdint>
#include <string_view>

#include "testcase/numeric_type.hpp"

namespace clhunt::oracle {

// Why a lane has no single value.
enum class Cause : uint8_t {
  None,
  // Of unspecified and uninitialised lanes.
  NeverWritten,
  DivisionByZero,
  DivisionOverflow,
  ConversionOutOfRange,
  OutsideDomain,
  NotFinite,
  FourthLane,
  Padding,
  ImageAccess,
  // Of unknown lanes.
  InexactOperand,
  NoAccuracyBound,
  UnsafeMath,
  ImplementationDefined,
  Scheduling,
  SubGroupSize,
  NotGiven,              // part of a launch that is only a guess
  EarlierFault,          // the run has gone on past undefined behaviour
  PerhapsIndeterminate,  // it is, on one side of an open branch
};

// A noun phrase for messages: "the result of an integer division by zero".
std::string_view describe(Cause cause);

// How a floating value was computed, where a compiler may regroup that (regrouping.hpp). All zero
// for any other value.
struct Terms {
  float magnitude;     // of the expression with every term made positive
  uint16_t roundings;  // operations in it
  int16_t grain;       // of a single value: every term is a multiple of 2 to this power
  bool operator==(const Terms&) const = default;
};

struct Lane {
  // From Unknown on, the later kind wins when two meet in an operation.
  enum class Kind : uint8_t {
    Exact,          // `bits`
    Range,          // `bits` to `high` in order_key's order, so -0 to +0 is a zero of open sign
    RangeOrNan,     // that, or any NaN
    Nan,            // a NaN of open sign and payload
    Unknown,        // the kernel is not at fault, but the oracle cannot tell the value
    Unspecified,    // the kernel is at fault if this reaches an output, a branch or an address
    Uninitialised,  // likewise
  };

  // No member has a default, so that a Value's unused lanes cost nothing. Lane{} is an exact zero.
  uint64_t bits;  // zero-extended
  uint64_t high;
  Kind kind;
  Cause cause;  // a Range has one if it only bounds an open value
  // The type in which a Range, RangeOrNan or Nan is measured. Such a lane keeps its meaning when
  // it is reread as another type of the same size, so it survives as_uint and back.
  Scalar measure;
  int32_t line;  // where an Unknown, Unspecified or Uninitialised lane arose
  Terms terms;

  static constexpr Lane exact(uint64_t bits) { return {bits, 0, Kind::Exact, {}, {}, 0}; }
  static constexpr Lane range(Scalar measure, uint64_t low, uint64_t high, bool or_nan = false) {
    if (low == high && !or_nan) return exact(low);
    return {low, high, or_nan ? Kind::RangeOrNan : Kind::Range, {}, measure, 0};
  }
  static constexpr Lane nan(Scalar measure) { return {0, 0, Kind::Nan, {}, measure, 0}; }
  static constexpr Lane unknown(Cause cause, int line) {
    return {0, 0, Kind::Unknown, cause, {}, line};
  }
  static constexpr Lane unspecified(Cause cause, int line) {
    return {0, 0, Kind::Unspecified, cause, {}, line};
  }
  static constexpr Lane uninitialised(int line) {
    return {0, 0, Kind::Uninitialised, Cause::NeverWritten, {}, line};
  }

  constexpr bool is_exact() const { return kind == Kind::Exact; }
  // Nothing is known of the value.
  constexpr bool is_opaque() const { return kind >= Kind::Unknown; }
  // It is not compared, although it may have bounds.
  constexpr bool is_open() const { return cause != Cause::None; }
  constexpr bool is_indeterminate() const { return kind >= Kind::Unspecified; }
  bool operator==(const Lane&) const = default;
};

// What an operation gives that needs an exact operand and was handed `lane`.
constexpr Lane opaque(const Lane& lane, int line) {
  if (lane.is_opaque()) return lane;
  return lane.is_open() ? Lane::unknown(lane.cause, lane.line)
                        : Lane::unknown(Cause::InexactOperand, line);
}
constexpr const Lane& worse(const Lane& a, const Lane& b) { return b.kind > a.kind ? b : a; }

// What is computed from an open value stays open, also where it has bounds.
constexpr Lane open_like(const Lane& operand, Lane result) {
  if (operand.is_open() && !result.is_exact() && !result.is_open()) {
    result.cause = operand.cause;
    result.line = operand.line;
  }
  return result;
}

// A lane that holds whatever `a` or `b` holds.
Lane either(Scalar type, const Lane& a, const Lane& b, int line);

}  // namespace clhunt::oracle
