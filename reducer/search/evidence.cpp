#include "reducer/search/evidence.hpp"

#include <algorithm>

namespace clhunt::reducer {
namespace {

// What a long kernel needed, a much shorter one may not.
constexpr double kMostStale = 0.1;
// For the stakes of a candidate that kept the failure while a better one was adopted.
constexpr double kClearedWeight = 0.02;

double listed_hazard(const Offer& offer) { return offer.pass->risk * offer.change.risk; }

}  // namespace

double Evidence::hazard_of(const Offer& offer) const {
  const auto found = records_.find(offer.pass);
  const Record record = found == records_.end() ? Record{} : found->second;
  return listed_hazard(offer) * record.blamed / record.predicted;
}

Odds Evidence::odds_for(const Menu& menu) const {
  std::vector<double> hazards = menu.token_hazards;
  for (const Offer& offer : menu.offers) hazards.push_back(hazard_of(offer));
  std::unordered_map<StakeName, Stake> on_menu;
  for (Stake stake = 0; stake < hazards.size(); ++stake) {
    on_menu.emplace(menu.name_of(stake), stake);
    if (cleared_.contains(menu.name_of(stake))) hazards[stake] *= kClearedWeight;
  }
  Odds odds(std::move(hazards));
  for (const Clue& clue : clues_) {
    Stakes stakes;
    double elsewhere = 0;
    for (const StakeName name : clue.names) {
      if (const auto found = on_menu.find(name); found != on_menu.end()) {
        stakes.push_back(found->second);
      } else if (const auto gone = offer_hazards_.find(name); gone != offer_hazards_.end()) {
        elsewhere += gone->second;
      }
    }
    const double left = static_cast<double>(menu.token_count() + 1) / (clue.tokens_then + 1.0);
    if (!stakes.empty()) odds.add_clue(stakes, elsewhere, kMostStale * std::max(0.0, 1 - left));
  }
  return odds;
}

void Evidence::note_lost(const Menu& menu, const Stakes& stakes, double chance) {
  Clue clue{.tokens_then = menu.token_count()};
  std::vector<const Offer*> offers;
  for (const Stake stake : stakes) {
    clue.names.push_back(menu.name_of(stake));
    cleared_.erase(clue.names.back());
    if (stake < menu.token_count()) continue;
    offers.push_back(&menu.offers[stake - menu.token_count()]);
    offer_hazards_[offers.back()->name] = hazard_of(*offers.back());
  }
  for (const Offer* offer : offers) {
    Record& record = records_[offer->pass];
    record.predicted += listed_hazard(*offer);
    record.blamed += std::min(1.0, offer_hazards_[offer->name] / std::max(1 - chance, 1e-9));
  }
  clues_.push_back(std::move(clue));
}

void Evidence::note_kept(const Menu& menu, const Stakes& stakes) {
  std::unordered_set<StakeName> names;
  for (const Stake stake : stakes) {
    names.insert(menu.name_of(stake));
    if (stake < menu.token_count()) continue;
    const Offer& offer = menu.offers[stake - menu.token_count()];
    records_[offer.pass].predicted += listed_hazard(offer);
  }
  for (Clue& clue : clues_) {
    std::erase_if(clue.names, [&](StakeName name) { return names.contains(name); });
  }
  cleared_.merge(names);
}

}  // namespace clhunt::reducer
