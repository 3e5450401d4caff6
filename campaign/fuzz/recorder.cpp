#include "campaign/fuzz/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <span>
#include <utility>

#include "campaign/store/target_key.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

std::string stream_of(const Plan& plan, uint64_t seed) {
  std::string stream = fmt::format("seed {} shard {}/{}", seed, plan.shard.index, plan.shard.count);
  if (plan.kernels.profile) stream += fmt::format(" profile {}", name_of(*plan.kernels.profile));
  if (plan.api) stream += fmt::format(" api {}", generator::kApiProfileNames.name(*plan.api));
  if (plan.mutate) stream += " mutate " + plan.mutate->string();
  if (plan.overrides.options) stream += " options " + *plan.overrides.options;
  return stream;
}

// These change what a seed gives, but do not send the campaign back to its first seed.
std::string variant_of(const Plan& plan) {
  std::string variant;
  const bool only_kernels = !plan.some_api && !plan.api && !plan.mutate && !plan.kernels.profile;
  if (only_kernels) variant += " kernels only";
  for (const generator::Feature feature :
       std::set(plan.kernels.without.begin(), plan.kernels.without.end()))
    variant += fmt::format(" without {}", name_of(feature));
  return variant;
}

}  // namespace

Recorder::Recorder(const Plan& plan, Store& store, const Records& before)
    : plan_(plan), store_(store), records_{before.campaign, before.targets} {
  records_.campaign.corpus =
      plan.corpus ? std::filesystem::weakly_canonical(*plan.corpus).string() : "";
  records_.campaign.limits = plan.limit_options;
  store_.atomically([&] {
    std::vector<Leg> legs = store_.legs();
    // A run without tests only finishes the findings, and leaves the place among the seeds alone.
    const bool takes_seeds = plan.tests != 0U || legs.empty();
    if (takes_seeds) open_stream();
    std::string settings = records_.campaign.stream + variant_of(plan_);
    if (legs.empty() || (takes_seeds && legs.back().settings != settings))
      legs.push_back(begin_leg(std::move(settings), before));
    leg_ = legs.size() - 1;
    store_.save(legs);
    for (const runner::Target& target : plan.targets) open_target(target);
  });
}

void Recorder::open_stream() {
  CampaignRecord& campaign = records_.campaign;
  if (campaign.id.empty()) {
    std::random_device entropy;
    campaign.id = fmt::format("{:08x}{:08x}", entropy(), entropy());
    campaign.seed = entropy();
  }
  campaign.seed = plan_.seed.value_or(campaign.seed);
  if (std::string stream = stream_of(plan_, campaign.seed); stream != campaign.stream) {
    campaign.stream = std::move(stream);
    campaign.left_out.clear();
    for (const Unit& unit : store_.units()) store_.remove(unit);
    for (TargetRecord& target : records_.targets) {
      target.seeds_used = target.mutant_seeds_used = 0;
      store_.save(target);
    }
  }
  store_.save(campaign);
}

// Two builds of one driver version have the same label, so the second gets a number.
void Recorder::open_target(const runner::Target& target) {
  std::vector<TargetRecord>& known = records_.targets;
  TargetRecord wanted{{}, target.label(), target.selector, target.device.properties};
  // Format 1 told targets apart by the spelling of their options, so that comes first.
  auto record = std::ranges::find_if(known, [&](const TargetRecord& old) {
    return old.selector == wanted.selector && target_key(old) == target_key(wanted);
  });
  if (record == known.end()) record = std::ranges::find(known, target_key(wanted), target_key);
  if (record == known.end()) {
    wanted.name = free_target_name(wanted, known);
    record = known.insert(known.end(), wanted);
  }
  record->selector = target.selector;
  store_.save(*record);
  places_.push_back(static_cast<size_t>(record - known.begin()));
}

std::vector<std::string> Recorder::versions_of(size_t target) const {
  const auto family = [](const TargetRecord& record) {
    return std::pair(record.selector, record.name.substr(0, record.name.find(' ')));
  };
  std::vector<std::string> names;
  for (const TargetRecord& other : std::span(records_.targets).first(places_[target] + 1)) {
    if (family(other) == family(record_of(target))) names.push_back(other.name);
  }
  return names;
}

bool Recorder::has_passed_a_test(size_t target) const {
  const TargetRecord& record = record_of(target);
  return record.tests > record.failures + record.unconfirmed;
}

uint64_t Recorder::next_seed(size_t target, Origin origin) {
  TargetRecord& record = records_.targets[places_[target]];
  uint64_t& used = origin == Origin::Mutant ? record.mutant_seeds_used : record.seeds_used;
  return records_.campaign.seed + used++ * plan_.shard.count +
         plan_.shard.index % plan_.shard.count;
}

void Recorder::note_blocks(size_t target, uint64_t blocks) {
  std::vector<BlocksAt>& curve = records_.targets[places_[target]].blocks;
  if (curve.size() >= tuning::kMostPointsOfACurve) {
    // The point that lies closest to its neighbours says least.
    size_t closest = 1;
    const auto span = [&](size_t at) { return curve[at + 1].seconds - curve[at - 1].seconds; };
    for (size_t at = 2; at + 1 < curve.size(); ++at)
      closest = span(at) < span(closest) ? at : closest;
    curve.erase(curve.begin() + static_cast<ptrdiff_t>(closest));
  }
  curve.push_back({seconds_so_far(), blocks});
}

bool Recorder::note_left_out(const LeftOut& left) {
  std::vector<LeftOut>& all = records_.campaign.left_out;
  if (std::ranges::count(all, left) > 0) return false;
  all.push_back(left);
  return true;
}

void Recorder::add(size_t target, const Tally& more) {
  TargetRecord& record = records_.targets[places_[target]];
  static_cast<Tally&>(record) = record + more;
  store_.save(record);
}

void Recorder::end_unit(size_t target, const Unit& unit, const Tally& tally,
                        const std::vector<Observation>& observations) {
  TestedCases tested{unit.target, leg_};
  for (const StoredTest& test : unit.tests)
    tested.hashes.push_back(testcase::stable_hash(test.text));
  store_.atomically([&] {
    store_.append(unit.target, observations);
    store_.append(tested);
    add(target, tally);
    store_.remove(unit);
    save_clock();
  });
}

double Recorder::seconds_so_far() const {
  return records_.campaign.seconds +
         runner::Seconds(std::chrono::steady_clock::now() - clock_saved_).count();
}

void Recorder::save_clock(bool complete) {
  const auto now = std::chrono::steady_clock::now();
  const double passed = runner::Seconds(now - std::exchange(clock_saved_, now)).count();
  CampaignRecord& campaign = records_.campaign;
  campaign.seconds += passed;
  campaign.unfinished_seconds = complete ? 0 : campaign.unfinished_seconds + passed;
  store_.save(campaign);
}

}  // namespace clhunt::campaign
