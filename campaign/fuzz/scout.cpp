#include "campaign/fuzz/scout.hpp"

#include "campaign/model/tuning.hpp"
#include "diagnosis/experiments/lab.hpp"
#include "runner/probing.hpp"

namespace clhunt::campaign {

Scout::Scout(const runner::Target& target, const runner::Limits& limits, const Path& map)
    : meter_(target, limits, map) {
  if (meter_.obstacle()) return;
  meter_.measure([](runner::Runner& runner) { return runner.run(runner::trivial_case()); });
}

runner::Runner& Scout::runner_with(const std::vector<std::string>& switches) {
  runner::Runner& plain = meter_.runner();
  if (switches.empty()) return plain;
  if (!switched_ || switches != switches_)
    switched_.emplace(diagnosis::with_switches(plain.target(), switches), plain.limits());
  switches_ = switches;
  return *switched_;
}

uint64_t Scout::take_new_blocks(const runner::Result& last) {
  const uint64_t blocks = meter_.take_new_blocks(last);
  is_slowed_ = blocks > tuning::kBlocksThatSlowATest;
  return blocks;
}

}  // namespace clhunt::campaign
