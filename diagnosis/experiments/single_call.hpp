// Recognises a kernel that is hardly more than one call of a built-in, one conversion or one
// operator.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>

#include "syntax/tree.hpp"

namespace clhunt::diagnosis {

template <typename T>
bool is_among(T value, std::initializer_list<T> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

struct SingleCall {
  syntax::ExprId expression = syntax::ExprId::None;
  std::string name;  // as written: "convert_int4_sat", "%"; empty for a cast
  // Equal where drivers use the same code: "mad_sat on long" stands for ulong4 too.
  std::string key;
};

std::optional<SingleCall> find_single_call(const syntax::Tree& tree, syntax::DeclId kernel);

// It has no loop, branch, jump or barrier, and calls no function of its own.
bool is_straight_line(const syntax::Tree& tree, syntax::DeclId kernel);

// It is written with literals alone.
bool is_made_of_literals(const syntax::Tree& tree, syntax::ExprId expression);

// get_global_id and its kin.
bool asks_position(const syntax::Expr& expression);

}  // namespace clhunt::diagnosis
