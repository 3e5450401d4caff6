#include "campaign/fuzz/feedback.hpp"

#include <algorithm>
#include <cmath>

namespace clhunt::campaign {

std::optional<int> Feedback::observe(Origin origin, uint64_t new_blocks, double cpu_seconds) {
  const double seconds = std::max(cpu_seconds, 1e-3);
  const auto blocks = static_cast<double>(new_blocks);
  // Both fade together, since all tests reach less as the night goes on.
  for (Harvest* harvest : {&generated_, &mutated_}) {
    harvest->blocks *= 1 - 1.0 / tuning::kTestsCompared;
    harvest->seconds *= 1 - 1.0 / tuning::kTestsCompared;
  }
  Harvest& own = origin == Origin::Mutant ? mutated_ : generated_;
  own.blocks += std::sqrt(blocks);  // one lucky test says little about the next
  own.seconds += seconds;

  recent_rates_.push_back(blocks / seconds);
  if (recent_rates_.size() > tuning::kTestsCompared) recent_rates_.pop_front();
  std::vector<double> rates(recent_rates_.begin(), recent_rates_.end());
  const auto middle = rates.begin() + std::ssize(rates) / 2;
  std::ranges::nth_element(rates, middle);
  if (new_blocks < tuning::kFewestNewBlocks || recent_rates_.back() < *middle) return std::nullopt;
  const double usual = std::max(*middle, tuning::kFewestNewBlocks / seconds);
  return std::min(
      static_cast<int>(tuning::kOrdinaryWorth * std::sqrt(recent_rates_.back() / usual)),
      tuning::kWorthOfAGivenKernel);
}

double Feedback::share_of_mutants() const {
  if (mutated_.blocks == 0 || generated_.blocks == 0) return tuning::kUsualShareOfMutants;
  const double advantage =
      (mutated_.blocks / mutated_.seconds) / (generated_.blocks / generated_.seconds);
  return std::clamp(tuning::kUsualShareOfMutants * advantage, tuning::kUsualShareOfMutants / 2,
                    tuning::kUsualShareOfMutants * 2);
}

}  // namespace clhunt::campaign
