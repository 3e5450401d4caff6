// Drivers fuse a product into a sum even across statements and through memory. So a rounded
// product remembers, in the `high` that an exact lane has no other use for, on which side the true
// product lies. It counts as exact everywhere but in a sum, which widens it first.
#pragma once

#include "oracle/values/operators.hpp"

namespace clhunt::oracle::interpreter {

// A range that also holds the unrounded product, if `lane` is a rounded one.
Lane unrounded(Scalar type, const Lane& lane);

// Whether a * b is a rounded product times 1 or -1, which a compiler folds away.
bool passes_product_on(Scalar type, const Lane& a, const Lane& b);

// A floating operation. `may_contract` is whether a product may later be fused.
Lane contracting_binary(BinaryOp operation, Scalar type, const Lane& a, const Lane& b,
                        bool may_contract, const Context& context);
Lane contracting_negate(Scalar type, const Lane& a, const Context& context);

}  // namespace clhunt::oracle::interpreter
