#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace clhunt {

inline bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

}  // namespace clhunt
