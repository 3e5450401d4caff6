// Words that name a number type: `int4`, and also `as_int4`, `convert_int4_sat` and `vload4`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "testcase/numeric_type.hpp"

namespace clhunt::reducer {

struct TypeWord {
  std::string_view prefix;
  NumericType type;
  std::string_view suffix;
  bool names_scalar = true;  // `vload4` names only a width

  std::string spell_with(NumericType other) const;
};

std::optional<TypeWord> parse_type_word(std::string_view word);

}  // namespace clhunt::reducer
