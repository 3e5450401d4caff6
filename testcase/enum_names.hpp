#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

namespace clhunt {

// The spellings of an enum whose values count up from zero.
template <typename Enum, size_t Count>
struct EnumNames {
  std::array<std::string_view, Count> names;

  constexpr std::string_view name(Enum value) const { return names.at(static_cast<size_t>(value)); }
  constexpr std::optional<Enum> parse(std::string_view text) const {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) return std::nullopt;
    return static_cast<Enum>(found - names.begin());
  }
};

}  // namespace clhunt
