#include "reducer/source/type_words.hpp"

#include <algorithm>

namespace clhunt::reducer {

std::string TypeWord::spell_with(NumericType other) const {
  const std::string width = other.width == 1 ? "" : std::to_string(other.width);
  return std::string(prefix) + (names_scalar ? name_of(other) : width) + std::string(suffix);
}

std::optional<TypeWord> parse_type_word(std::string_view word) {
  for (const std::string_view prefix : {"convert_", "as_", "vload_half", "vloada_half",
                                        "vstore_half", "vstorea_half", "vload", "vstore", ""}) {
    if (!word.starts_with(prefix)) continue;
    const size_t end = std::min(word.find('_', prefix.size()), word.size());
    const std::string middle(word.substr(prefix.size(), end - prefix.size()));
    const bool names_scalar = !prefix.starts_with('v');
    const auto type = parse_numeric_type(names_scalar ? middle : "float" + middle);
    if (!type || (prefix.empty() && end != word.size())) return {};
    return TypeWord{prefix, *type, word.substr(end), names_scalar};
  }
  return {};
}

}  // namespace clhunt::reducer
