#include "reducer/search/planner.hpp"

#include <algorithm>
#include <cmath>

namespace clhunt::reducer {
namespace {

// An offer with a lower chance leaves no room for others beside it.
constexpr double kLeastChanceInCompany = 0.3;
// An offer with this chance rides along with any run, so long as the riders together are safe.
constexpr double kSure = 0.97;
constexpr double kLeastChanceOfRiders = 0.85;

struct Rated {
  const Offer* offer;
  double chance;

  double gain_per_risk() const { return offer->gain / (1e-9 - std::log(chance)); }
};

}  // namespace

Group::Group(const OfferList& offered, const FailureModel& model, double cost_of_failing)
    : selection_(model), cost_of_failing_(cost_of_failing), claims_(offered.token_count()) {}

bool Group::fits(const Offer& offer) const {
  const std::string& subject = offer.change.subject;
  if (std::ranges::any_of(offers_, [&](const Offer* other) {
        return other == &offer || (!subject.empty() && other->change.subject == subject);
      })) {
    return false;
  }
  for (const TokenSpan& span : offer.spans) {
    const TokenSpan left = claims_[span.first].span;
    const TokenSpan right = claims_[span.end - 1].span;
    const bool is_swallowed = left.end >= span.end;
    const bool straddles = (left.end > 0 && left.first < span.first) || right.end > span.end;
    if (is_swallowed ? &span == &offer.spans.front() : straddles) return false;
    for (uint32_t token = span.first; token < span.end; ++token) {
      if (claims_[token].moves || (offer.change.moves && claims_[token].span.end > 0)) return false;
    }
  }
  return true;
}

double Group::gain_of(const Offer& offer) const {
  double gain = offer.gain;
  for (const TokenSpan span : offer.spans) {
    for (uint32_t token = span.first; token < span.end; ++token) {
      if (claims_[token].span.end > 0) --gain;
    }
  }
  return gain;
}

void Group::add_if_better(const Offer& offer) {
  if (fits(offer) && worth_of(gain_ - sure_gain_ + gain_of(offer),
                              selection_.chance_with(offer.factors)) > worth()) {
    add(offer);
  }
}

void Group::add(const Offer& offer) {
  gain_ += gain_of(offer);
  selection_.add(offer.factors);
  offers_.push_back(&offer);
  for (const TokenSpan span : offer.spans) {
    if (claims_[span.first].span.end >= span.end) continue;
    std::fill(claims_.begin() + span.first, claims_.begin() + span.end,
              Claim{span, offer.change.moves});
  }
}

Group plan(const OfferList& offered, const FailureModel& model,
           const std::unordered_set<FactorName>& barred, double least_gain,
           double cost_of_failing) {
  const FailureModel::Selection alone(model);
  std::vector<Rated> rated;
  for (const Offer& offer : offered.offers) {
    const double chance = barred.contains(offer.name) ? 0 : alone.chance_with(offer.factors);
    if (chance > 0) rated.push_back({&offer, chance});
  }
  std::ranges::stable_sort(rated, std::greater{}, &Rated::gain_per_risk);

  Group riders(offered, model, cost_of_failing);
  for (const Rated& one : rated) {
    if (one.chance * riders.chance() >= kLeastChanceOfRiders && one.chance >= kSure)
      riders.add_if_better(*one.offer);
  }
  riders.count_as_sure();
  std::erase_if(rated, [&](const Rated& one) { return !riders.fits(*one.offer); });
  if (rated.empty()) return riders;

  Group around_best = riders;
  const auto worth = [&](const Rated& one) { return riders.worth_of(one.offer->gain, one.chance); };
  around_best.add(*std::ranges::max(rated, {}, worth).offer);
  Group of_safest = riders;
  for (const Rated& one : rated) {
    if (one.chance < kLeastChanceInCompany) continue;
    of_safest.add_if_better(*one.offer);
    around_best.add_if_better(*one.offer);
  }
  const Group& best = of_safest.worth() > around_best.worth() ? of_safest : around_best;
  return best.expected_at_stake() >= least_gain || riders.offers().empty() ? best : riders;
}

}  // namespace clhunt::reducer
