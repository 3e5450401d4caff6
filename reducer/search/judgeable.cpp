#include "reducer/search/judgeable.hpp"

#include <algorithm>
#include <array>

#include "reducer/search/offers.hpp"

namespace clhunt::reducer {
namespace {

constexpr int kMostChecksForAJudgeable = 600;
constexpr int kMostRunsForAJudgeable = 16;
// Further ways past one obstacle would use up the runs that the earlier obstacles may need.
constexpr int kMostWaysPastAnObstacle = 4;

// The tokens of the line at which the oracle stopped.
TokenSpan obstacle_in(const Draft& draft) {
  const std::string& source = draft.test().source;
  size_t begin = 0;
  for (int line = draft.test().source_line; line < draft.obstacle.line; ++line)
    begin = std::min(source.find('\n', begin), source.size() - 1) + 1;
  const size_t end = std::min(source.find('\n', begin), source.size());
  return {static_cast<uint32_t>(draft.parsed->token_index(begin)),
          static_cast<uint32_t>(draft.parsed->token_index(end))};
}

bool is_past(const Draft& before, const Draft& after) {
  if (after.standing == Standing::Defined || after.obstacle.reason != before.obstacle.reason)
    return true;
  const auto ids_of = [](const Draft& draft) {
    const TokenSpan span = obstacle_in(draft);
    return std::span(draft.ids).subspan(span.first, span.end - span.first);
  };
  const auto now = ids_of(after);
  return std::ranges::find_first_of(now, ids_of(before)) == now.end();
}

struct JudgeableSearch {
  Validator& validator;
  const std::function<bool(const Draft&)>& still_fails;
  const std::function<bool()>& stopped;
  int checks = 0;
  int runs = 0;

  std::optional<Draft> from(const Draft& draft) {
    if (draft.standing == Standing::Defined) {
      ++runs;
      return still_fails(draft) ? std::optional(draft) : std::nullopt;
    }
    if (draft.standing != Standing::Unknown || draft.obstacle.line == 0) return std::nullopt;
    int ways = 0;
    for (const Offer& offer : offers_at_obstacle(draft)) {
      if (++checks > kMostChecksForAJudgeable || runs >= kMostRunsForAJudgeable || stopped()) break;
      // It is not run unless it is defined, so it need not be yet.
      const std::optional<Draft> next = validator.validate(
          apply_changes(draft, std::array{&offer.change}), draft, /*keeps_meaning=*/true);
      if (!next || !is_past(draft, *next)) continue;
      if (std::optional<Draft> found = from(*next)) return found;
      if (++ways == kMostWaysPastAnObstacle) break;
    }
    return std::nullopt;
  }

  // The smallest first.
  static std::vector<Offer> offers_at_obstacle(const Draft& draft) {
    std::vector<const Pass*> passes;
    for (const Pass& pass : all_passes()) {
      if (pass.stage <= Stage::Fine && pass.effect == Effect::Alters) passes.push_back(&pass);
    }
    std::vector<Offer> offers = list_offers(draft, passes).offers;
    std::erase_if(offers, [line = obstacle_in(draft)](const Offer& offer) {
      return std::ranges::none_of(offer.spans, [&](TokenSpan span) {
        return span.first < line.end && line.first < span.end;
      });
    });
    std::ranges::stable_sort(offers, {}, &Offer::gain);
    return offers;
  }
};

}  // namespace

std::optional<Draft> find_judgeable(const Draft& start, Validator& validator,
                                    const std::function<bool(const Draft&)>& still_fails,
                                    const std::function<bool()>& stopped) {
  return JudgeableSearch{validator, still_fails, stopped}.from(start);
}

}  // namespace clhunt::reducer
