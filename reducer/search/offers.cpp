#include "reducer/search/offers.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace clhunt::reducer {
namespace {

// A failure usually hangs on a handful of things, however long the kernel is.
constexpr double kExpectedCauses = 4;
constexpr double kDeadCodeWeight = 0.03;
constexpr double kIdleCodeWeight = 0.2;

// Compilers fail on loops, barriers and built-ins far more often than on names and brackets.
double weight_of(const Token& token, std::string_view next) {
  const std::string_view text = token.text;
  if (token.kind == TokenKind::Punctuation) {
    return text.find_first_of("(){},;]=") == 0 && text != "==" ? 0.05 : 0.7;
  }
  if (text == "for" || text == "while" || text == "switch" || text == "barrier") return 3;
  if (text.starts_with("as_") || text.starts_with("convert_")) return 0.5;
  return next == "(" ? 1.5 : 0.4;
}

std::vector<double> token_hazards(const Draft& draft) {
  const std::vector<Token>& tokens = draft.parsed->tokens();
  std::vector<double> hazards;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const double weight =
        weight_of(tokens[index], index + 1 < tokens.size() ? tokens[index + 1].text : "");
    hazards.push_back(weight * (draft.dead[index] ? kDeadCodeWeight : 1) *
                      (draft.idle[index] ? kIdleCodeWeight : 1));
  }
  const double total = std::accumulate(hazards.begin(), hazards.end(), 0.0);
  for (double& hazard : hazards) hazard *= kExpectedCauses / total;
  return hazards;
}

FactorName name_offer(const Draft& draft, const Offer& offer) {
  std::string name = std::string(offer.pass->name) + offer.change.subject + offer.change.variant;
  if (offer.change.subject.empty()) {
    for (size_t index = 0; index < std::min<size_t>(offer.spans.size(), 2); ++index) {
      name += ' ' + std::to_string(draft.ids[offer.spans[index].first]);
      name += '-' + std::to_string(draft.ids[offer.spans[index].end - 1]);
    }
  }
  return std::hash<std::string>{}(name) | FactorName{1} << 63;  // unlike any TokenId
}

Offer make_offer(const Draft& draft, const Pass& pass, Change change) {
  const ParsedCase& parsed = *draft.parsed;
  Offer offer{.pass = &pass, .change = std::move(change)};
  offer.cost = -offer.change.bonus;
  std::unordered_map<std::string_view, int> written;
  for (const Edit& edit : offer.change.edits) {
    for (const Token& token : testcase::tokenize(edit.text)) {
      ++written[token.text];
      ++offer.cost;
    }
    const TokenSpan span = {static_cast<uint32_t>(parsed.token_index(edit.range.begin)),
                            static_cast<uint32_t>(parsed.token_index(edit.range.end))};
    if (span.first < span.end) offer.spans.push_back(span);
  }
  Factors removed;
  for (const TokenSpan span : offer.spans) {
    for (Factor token = span.first; token < span.end; ++token) removed.push_back(token);
  }
  std::ranges::sort(removed);
  removed.erase(std::unique(removed.begin(), removed.end()), removed.end());
  for (const Factor token : removed) {
    const auto again = written.find(parsed.tokens()[token].text);
    const bool is_moved = again != written.end() && again->second-- > 0;
    if (!is_moved && pass.effect != Effect::Cosmetic) offer.factors.push_back(token);
  }
  offer.gain = static_cast<double>(removed.size()) - offer.cost;
  offer.name = name_offer(draft, offer);
  return offer;
}

}  // namespace

OfferList list_offers(const Draft& draft, const std::vector<const Pass*>& passes) {
  OfferList offered{.token_names = {draft.ids.begin(), draft.ids.end()},
                    .token_hazards = token_hazards(draft)};
  for (const Pass* pass : passes) {
    for (Change& change : pass->list(*draft.parsed)) {
      Offer offer = make_offer(draft, *pass, std::move(change));
      if (offer.gain <= 0) continue;
      offer.factors.push_back(static_cast<Factor>(offered.token_count() + offered.offers.size()));
      offered.offers.push_back(std::move(offer));
    }
  }
  return offered;
}

}  // namespace clhunt::reducer
