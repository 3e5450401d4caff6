#include "diagnosis/workaround_attempt.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reducer/rewrites/composition.hpp"

namespace clhunt::diagnosis {

Stage::Stage(syntax::Frontend& frontend, const Case& test, const Capabilities& device,
             const UserFile* file)
    : frontend_(frontend),
      device_(device),
      file_(file),
      attempt_{test},
      first_source_(attempt_.test.source()),
      rewriter_(frontend, test.run(), device) {
  attempt_.test.recorded.clear();
  list_rewrites();
}

Stage::Stage(const Stage& first, Attempt attempt)
    : frontend_(first.frontend_),
      device_(first.device_),
      file_(first.file_),
      attempt_(std::move(attempt)),
      first_source_(first.first_source_),
      rewriter_(frontend_, attempt_.test.run(), device_) {
  list_rewrites();
}

void Stage::list_rewrites() {
  const auto is_out_of_reach = [&](const reducer::Rewrite& place) {
    return !file_->holds(reducer::composed(first_source_, attempt_.change.edits, place.edits));
  };
  for (reducer::Rewrites& places : rewriter_.families()) {
    if (places.front().edits.empty()) {
      host_changes_.push_back(std::move(places.front()));
      continue;
    }
    if (file_ != nullptr && file_->has_includes()) std::erase_if(places, is_out_of_reach);
    if (!places.empty()) families_.push_back(std::move(places));
  }
}

reducer::Rewrites Stage::places_of(std::string_view family) const {
  for (const reducer::Rewrites& places : families_) {
    if (places.front().family == family) return places;
  }
  return {};
}

std::optional<Attempt> Stage::with(const reducer::Rewrites& places) {
  std::optional<reducer::Rewritten> rewritten = rewriter_.apply(places);
  if (!rewritten) return std::nullopt;
  Attempt next{attempt_.test, rewritten->places.front(), {}, std::move(rewritten->places)};
  next.test.run() = std::move(rewritten->test);
  next.change.edits = reducer::composed(first_source_, attempt_.change.edits, rewritten->edits);
  next.kind = next.change.kind;
  // After a first rewrite, lines no longer have the numbers that the user sees.
  const bool is_second = !attempt_.kind.empty();
  std::string& description = next.change.description;
  if (is_second || next.places.size() > 1) description = next.change.family;
  if (next.places.size() > 1) description += fmt::format(" ({} places)", next.places.size());
  if (is_second) {
    description = attempt_.change.description + ", then " + description;
    next.kind = attempt_.kind + '+' + next.kind;
    next.test.run().expectations = attempt_.test.run().expectations;
  }
  return next;
}

}  // namespace clhunt::diagnosis
