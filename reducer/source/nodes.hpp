// Questions about the syntax tree that several passes and rewrites ask.
#pragma once

#include <functional>
#include <vector>

#include "reducer/source/parsed_case.hpp"

namespace clhunt::reducer {

// In source order.
std::vector<StmtId> children_of(const Stmt& statement);

// Each calls `visit` on the node and all below it.
void walk(const Tree& tree, ExprId id, const std::function<void(ExprId)>& visit);
void walk(const Tree& tree, StmtId id, const std::function<void(StmtId)>& visit);
void walk_expressions(const Tree& tree, StmtId id, const std::function<void(ExprId)>& visit);

inline bool is_loop(const Stmt& statement) {
  return statement.kind == StmtKind::For || statement.kind == StmtKind::While ||
         statement.kind == StmtKind::Do;
}
inline bool is_number(const Type& type) {
  return type.kind == TypeKind::Numeric || type.kind == TypeKind::Bool;
}

// An assignment, increment or decrement. Its target is its first operand.
bool is_store(const Expr& expr);
// A built-in that writes memory, or that work-items carry out together.
bool is_effectful_builtin(const Tree& tree, const Expr& expr);
// Counts every call of the source's own functions as an effect.
bool has_effects(const Tree& tree, ExprId id);

// The variable of which an l-value is a part; None if it lies behind a pointer.
DeclId root_variable(const Tree& tree, ExprId id);
// The largest l-value that is a part of the one given: `s.a[i].x` for `s`.
ExprId whole_access(const ParsedCase& parsed, ExprId id);
// The assignment, increment or decrement whose target is (part of) this name, or None.
ExprId store_through(const ParsedCase& parsed, ExprId name);
// Whether every use of the variable only reads it.
bool is_only_read(const ParsedCase& parsed, DeclId variable);

// The expression under any implicit casts.
ExprId without_implicit(const Tree& tree, ExprId id);
// The `break` and `continue` statements that leave this loop or switch.
std::vector<StmtId> jumps_out_of(const Tree& tree, StmtId id);
bool contains_kind(const Tree& tree, StmtId id, StmtKind kind);
bool is_final_return(const ParsedCase& parsed, StmtId id);  // of a function with a result
bool is_in_block(const ParsedCase& parsed, StmtId id);

// The declarations of the file, each with its semicolon or body.
std::vector<Range> top_level_items(const ParsedCase& parsed);
// The declaration of a function and all its prototypes.
std::vector<DeclId> declarations_of(const ParsedCase& parsed, DeclId function);
// The closing bracket of a function's parameters.
Range parameters_end(const ParsedCase& parsed, DeclId function);

}  // namespace clhunt::reducer
