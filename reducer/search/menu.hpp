// All changes on offer for one draft, with what each would gain and what it puts at stake.
#pragma once

#include <vector>

#include "reducer/search/draft.hpp"

namespace clhunt::reducer {

// Something that the failure may depend on: a token staying, or a change not being made. A menu
// numbers its tokens first, then its offers.
using Stake = uint32_t;
using Stakes = std::vector<Stake>;
// The same thing, named so that it can be recognised in a later draft.
using StakeName = uint64_t;

struct TokenSpan {
  uint32_t first = 0;
  uint32_t end = 0;
};

struct Offer {
  const Pass* pass = nullptr;
  Change change;
  StakeName name = 0;
  std::vector<TokenSpan> spans;  // that its edits replace
  Stakes stakes;
  double gain = 0;
  double cost = 0;  // the tokens that it writes, less its bonus
};

struct Menu {
  std::vector<Offer> offers;
  std::vector<StakeName> token_names;
  // How likely the failure is to depend on each token before any evidence, as -ln(1 - p).
  std::vector<double> token_hazards;

  size_t token_count() const { return token_names.size(); }
  StakeName name_of(Stake stake) const {
    return stake < token_count() ? token_names[stake] : offers[stake - token_count()].name;
  }
};

Menu make_menu(const Draft& draft, const std::vector<const Pass*>& passes);

}  // namespace clhunt::reducer
