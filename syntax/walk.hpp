// Visits the expressions of a tree, parents before their operands.
#pragma once

#include <functional>
#include <vector>

#include "syntax/tree.hpp"

namespace clhunt::syntax {

using ExprVisitor = std::function<void(const Expr&)>;

ExprId without_brackets(const Tree& tree, ExprId id);

// `root` may be None.
void for_each_expr(const Tree& tree, ExprId root, const ExprVisitor& visit);
void for_each_expr(const Tree& tree, StmtId root, const ExprVisitor& visit);

// In `function` and in every function that it may call.
void for_each_reachable_expr(const Tree& tree, DeclId function, const ExprVisitor& visit);

// Whether some function can come to call itself.
bool has_recursion(const Tree& tree);

}  // namespace clhunt::syntax
