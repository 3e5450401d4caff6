// What the rewrites of built-in functions share. Most send a call to a helper by changing only the
// callee's name, so its operands are still evaluated once and converted as they were.
#pragma once

#include <functional>

#include "reducer/rewrites/rewrite.hpp"

namespace clhunt::reducer {

// One overload. In a helper the numbers are called x, y and z, and the pointer p.
struct Signature {
  std::string name;
  std::optional<NumericType> result;
  std::vector<NumericType> numbers;
  std::string pointer;  // the type of a last parameter that is a pointer, or empty
  NumericType pointee;

  int width() const;  // the greatest of the result's and the numbers'
};

// The names under which a built-in's rewrites are grouped: convert_int4_sat_rtz is both a
// convert_T_sat and a convert_T_rtX.
std::vector<std::string> builtin_groups(const std::string& name);

// The settings on which the choice of the overload rests.
Settings behind_overload(const ParsedCase& parsed, const Macros& macros, ExprId call);

// `stem`, made to differ from every word of the source.
std::string helper_name(const ParsedCase& parsed, std::string stem);
// A function with the call's signature, named after it and `prefix`.
Helper helper_for(const ParsedCase& parsed, std::string_view prefix, const Signature& call,
                  std::string body);

// The same function for one lane; nothing unless it treats each lane alone.
std::optional<Signature> for_one_lane(const Signature& call);
// A body for such a call that takes each lane's result from `callee`.
std::string lane_by_lane(const Signature& call, const std::string& callee);
// Joins a text for each lane, made from its swizzle and its number.
std::string for_lanes(int width, std::string_view separator,
                      const std::function<std::string(const std::string&, int)>& lane_text);
// (type)(a, b, ...), likewise.
std::string vector_of(NumericType type,
                      const std::function<std::string(const std::string&, int)>& lane_text);

// The last helper takes the call's place. None leaves the call alone.
using CallReplacer = std::vector<Helper>(const ParsedCase&, const Signature&);
// In `description`, {0} is the built-in and {1} the line. In `family`, {0} is its group.
Rewrites replace_calls(const ParsedCase& parsed, const Macros& macros, std::string_view description,
                       std::string_view family, CallReplacer* replacer);

// A body that does what convert_`to``suffix` does to a scalar; empty if there is none.
std::string plain_conversion(Scalar from, Scalar to, std::string_view suffix);

}  // namespace clhunt::reducer
