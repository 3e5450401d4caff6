// All changes on offer for one draft, with what each would gain and what it puts at risk.
#pragma once

#include <vector>

#include "reducer/search/draft.hpp"

namespace clhunt::reducer {

// Something that the failure may depend on: a token staying, or a change not being made. A list
// numbers its tokens first, then its offers.
using Factor = uint32_t;
using Factors = std::vector<Factor>;
// The same thing, named so that it can be recognised in a later draft.
using FactorName = uint64_t;

struct TokenSpan {
  uint32_t first = 0;
  uint32_t end = 0;
};

struct Offer {
  const Pass* pass = nullptr;
  Change change;
  FactorName name = 0;
  std::vector<TokenSpan> spans;  // that its edits replace
  Factors factors;
  double gain = 0;
  double cost = 0;  // the tokens that it writes, less its bonus
};

struct OfferList {
  std::vector<Offer> offers;
  std::vector<FactorName> token_names;
  // How likely the failure is to depend on each token before any evidence, as -ln(1 - p).
  std::vector<double> token_hazards;

  size_t token_count() const { return token_names.size(); }
  FactorName name_of(Factor factor) const {
    return factor < token_count() ? token_names[factor] : offers[factor - token_count()].name;
  }
};

OfferList list_offers(const Draft& draft, const std::vector<const Pass*>& passes);

}  // namespace clhunt::reducer
