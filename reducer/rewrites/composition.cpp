#include "reducer/rewrites/composition.hpp"

#include <algorithm>

namespace clhunt::reducer {
namespace {

int64_t growth_by(const syntax::Edit& edit) {
  return std::ssize(edit.text) + edit.range.begin - edit.range.end;
}

}  // namespace

syntax::Edits composed(std::string_view source, const syntax::Edits& first,
                       const syntax::Edits& second) {
  // What either list touches in the text between them. Pieces that meet become one edit.
  struct Touch {
    syntax::Range range;
    int64_t growth = 0;                   // by an edit of the first list
    const syntax::Edit* later = nullptr;  // or the edit of the second
  };
  std::vector<Touch> touches;
  int64_t shift = 0;
  for (const size_t index : syntax::effective_order(first)) {
    const syntax::Edit& edit = first[index];
    const auto begin = static_cast<uint32_t>(edit.range.begin + shift);
    touches.push_back({{begin, begin + static_cast<uint32_t>(edit.text.size())}, growth_by(edit)});
    shift += growth_by(edit);
  }
  for (const size_t index : syntax::effective_order(second))
    touches.push_back({second[index].range, 0, &second[index]});
  std::ranges::stable_sort(touches, {}, [](const Touch& touch) { return touch.range.begin; });

  const std::string between = syntax::apply_edits(source, first);
  syntax::Edits both;
  shift = 0;
  for (auto touch = touches.begin(); touch != touches.end();) {
    syntax::Range piece = touch->range;
    const auto begin = static_cast<uint32_t>(piece.begin - shift);
    syntax::Edits inside;
    for (; touch != touches.end() && touch->range.begin <= piece.end; ++touch) {
      piece.end = std::max(piece.end, touch->range.end);
      shift += touch->growth;
      if (touch->later != nullptr) inside.push_back(*touch->later);
    }
    both.push_back({{begin, static_cast<uint32_t>(piece.end - shift)},
                    syntax::apply_edits(between, inside, piece)});
  }
  return both;
}

std::optional<uint32_t> moved_offset(uint32_t offset, const syntax::Edits& edits) {
  int64_t moved = offset;
  for (const size_t index : syntax::effective_order(edits)) {
    if (edits[index].range.begin > offset) break;
    if (edits[index].range.end > offset) return std::nullopt;
    moved += growth_by(edits[index]);
  }
  return static_cast<uint32_t>(moved);
}

}  // namespace clhunt::reducer
