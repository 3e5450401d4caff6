// The floating half of operators.hpp.
#pragma once

#include "oracle/values/operators.hpp"

namespace clhunt::oracle {

Lane float_negate(Scalar type, const Lane& a, const Context& context);
Lane float_binary(BinaryOp op, Scalar type, const Lane& a, const Lane& b, const Context& context);
Lane float_compare(Comparison op, Scalar type, const Lane& a, const Lane& b,
                   const Context& context);

}  // namespace clhunt::oracle
