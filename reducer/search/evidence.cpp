#include "reducer/search/evidence.hpp"

#include <algorithm>

namespace clhunt::reducer {
namespace {

// What a long kernel needed, a much shorter one may not.
constexpr double kMostStale = 0.1;
// For the factors of a candidate that kept the failure while a better one was adopted.
constexpr double kClearedWeight = 0.02;

double listed_hazard(const Offer& offer) { return offer.pass->risk * offer.change.risk; }

}  // namespace

double Evidence::hazard_of(const Offer& offer) const {
  const auto found = records_.find(offer.pass);
  const Record record = found == records_.end() ? Record{} : found->second;
  return listed_hazard(offer) * record.blamed / record.predicted;
}

FailureModel Evidence::model_for(const OfferList& offered) const {
  std::vector<double> hazards = offered.token_hazards;
  for (const Offer& offer : offered.offers) hazards.push_back(hazard_of(offer));
  std::unordered_map<FactorName, Factor> on_offer;
  for (Factor factor = 0; factor < hazards.size(); ++factor) {
    on_offer.emplace(offered.name_of(factor), factor);
    if (cleared_.contains(offered.name_of(factor))) hazards[factor] *= kClearedWeight;
  }
  FailureModel model(std::move(hazards));
  for (const Clue& clue : clues_) {
    Factors factors;
    double elsewhere = 0;
    for (const FactorName name : clue.names) {
      if (const auto found = on_offer.find(name); found != on_offer.end()) {
        factors.push_back(found->second);
      } else if (const auto gone = offer_hazards_.find(name); gone != offer_hazards_.end()) {
        elsewhere += gone->second;
      }
    }
    const double left = static_cast<double>(offered.token_count() + 1) / (clue.tokens_then + 1.0);
    if (!factors.empty()) model.add_clue(factors, elsewhere, kMostStale * std::max(0.0, 1 - left));
  }
  return model;
}

void Evidence::note_lost(const OfferList& offered, const Factors& factors, double chance) {
  Clue clue{.tokens_then = offered.token_count()};
  std::vector<const Offer*> offers;
  for (const Factor factor : factors) {
    clue.names.push_back(offered.name_of(factor));
    cleared_.erase(clue.names.back());
    if (factor < offered.token_count()) continue;
    offers.push_back(&offered.offers[factor - offered.token_count()]);
    offer_hazards_[offers.back()->name] = hazard_of(*offers.back());
  }
  for (const Offer* offer : offers) {
    Record& record = records_[offer->pass];
    record.predicted += listed_hazard(*offer);
    record.blamed += std::min(1.0, offer_hazards_[offer->name] / std::max(1 - chance, 1e-9));
  }
  clues_.push_back(std::move(clue));
}

void Evidence::note_kept(const OfferList& offered, const Factors& factors) {
  std::unordered_set<FactorName> names;
  for (const Factor factor : factors) {
    names.insert(offered.name_of(factor));
    if (factor < offered.token_count()) continue;
    const Offer& offer = offered.offers[factor - offered.token_count()];
    records_[offer.pass].predicted += listed_hazard(offer);
  }
  for (Clue& clue : clues_) {
    std::erase_if(clue.names, [&](FactorName name) { return names.contains(name); });
  }
  cleared_.merge(names);
}

}  // namespace clhunt::reducer
