// Edits of text that was itself edited.
#pragma once

#include <optional>

#include "syntax/edit.hpp"

namespace clhunt::reducer {

// Edits of `source` that do what `first` and then `second` do.
syntax::Edits composed(std::string_view source, const syntax::Edits& first,
                       const syntax::Edits& second);

// Where the character at `offset` lies after the edits. Nothing if one replaces it.
std::optional<uint32_t> moved_offset(uint32_t offset, const syntax::Edits& edits);

}  // namespace clhunt::reducer
