// Infinitely precise values from MPFR, and the results that an error bound allows around them.
#pragma once

#include <mpfr.h>

#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {

using UnaryReference = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using BinaryReference = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

// Where "Edge Case Behavior" leaves no tolerance to a result that can be represented.
enum class Prescribed : uint8_t {
  AtZerosAndInfinities,  // wherever an argument or the result is one
  AtInfinities,          // the same, but not for an argument of zero
};

FloatSet approximate(const RealCall& call, UnaryReference function, Prescribed prescribed);
FloatSet approximate(const RealCall& call, BinaryReference function);

template <UnaryReference Function, Prescribed Where = Prescribed::AtZerosAndInfinities>
FloatSet near(const RealCall& call) {
  return approximate(call, Function, Where);
}

template <BinaryReference Function>
FloatSet near2(const RealCall& call) {
  return approximate(call, Function);
}

}  // namespace clhunt::oracle
