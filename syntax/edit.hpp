// Edits of source text.
#pragma once

#include "syntax/tree.hpp"

namespace clhunt::syntax {

// An empty range inserts, and an empty text deletes.
struct Edit {
  Range range;
  std::string text;
};
using Edits = std::vector<Edit>;

inline Edit insert_at(uint32_t offset, std::string text) {
  return {{offset, offset}, std::move(text)};
}

// Deletes all of `outer` but `inner`. What is kept stays open to other edits.
inline Edits keep_only(Range outer, Range inner) {
  return {{{outer.begin, inner.begin}, ""}, {{inner.end, outer.end}, ""}};
}

inline void append(Edits& edits, const Edits& more) {
  edits.insert(edits.end(), more.begin(), more.end());
}

// The indices of the edits in source order, without those that start inside an earlier one.
std::vector<size_t> effective_order(const Edits& edits);

// The text of `within` after the edits, which lie inside it.
std::string apply_edits(std::string_view source, const Edits& edits, Range within);
std::string apply_edits(std::string_view source, const Edits& edits);

}  // namespace clhunt::syntax
