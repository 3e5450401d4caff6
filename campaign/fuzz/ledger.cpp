#include "campaign/fuzz/ledger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "campaign/store/damage.hpp"
#include "campaign/store/target_key.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

using Lock = std::scoped_lock<std::mutex>;
using runner::Seconds;

constexpr Seconds kClockSaveInterval{5};

Schedule::Time now() { return std::chrono::steady_clock::now(); }

std::optional<Seconds> budget_left(const Plan& plan, const CampaignRecord& campaign) {
  if (!plan.time) return std::nullopt;
  const Seconds spent(campaign.unfinished_seconds);
  return spent < *plan.time ? *plan.time - spent : *plan.time;
}

std::string stream_of(const Plan& plan, uint64_t seed) {
  std::string stream = fmt::format("seed {} shard {}/{}", seed, plan.shard.index, plan.shard.count);
  if (plan.kernels.profile) stream += fmt::format(" profile {}", name_of(*plan.kernels.profile));
  if (plan.api) stream += fmt::format(" api {}", generator::kApiProfileNames.name(*plan.api));
  if (plan.mutate) stream += " mutate " + plan.mutate->string();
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

Records repaired_records(Store& store, const std::filesystem::path& folder) {
  Records records = store.records();
  if (records.campaign.merged)
    throw InputError(folder.string() + " is a merge of campaigns; fuzz into another folder");
  for (Finding& finding : records.findings) {
    if (repair(finding, folder)) store.save(finding);
  }
  return records;
}

}  // namespace

Ledger::Ledger(const Plan& plan)
    : plan_(plan),
      store_(plan.folder),
      records_(repaired_records(store_, plan.folder)),
      book_(plan.folder, store_, std::exchange(records_.findings, {})),
      units_(store_, current_boot()),
      schedule_(plan.targets.size(), start_, budget_left(plan, records_.campaign)),
      dispatcher_(plan, names_, schedule_, units_, book_),
      tests_at_start_(records_.tests()) {
  for (const std::string& loss : std::exchange(records_.damage, {}))
    news_.push_back("Damage: " + loss);
  if (plan.corpus) known_.emplace(*plan.corpus, plan.targets);
  store_.atomically([&] {
    std::vector<Leg> legs = store_.legs();
    open_stream();
    open_leg(std::move(legs));
    for (const runner::Target& target : plan.targets) open_target(target);
  });
  consult_corpus();
  news_.push_back(fmt::format(
      "{} with seed {}",
      tests_at_start_ > 0 ? fmt::format("Resuming after {} tests", tests_at_start_) : "Starting",
      records_.campaign.seed));
}

void Ledger::open_stream() {
  CampaignRecord& campaign = records_.campaign;
  if (campaign.id.empty()) {
    std::random_device entropy;
    campaign.id = fmt::format("{:08x}{:08x}", entropy(), entropy());
    campaign.seed = entropy();
  }
  campaign.seed = plan_.seed.value_or(campaign.seed);
  if (std::string stream = stream_of(plan_, campaign.seed); stream != campaign.stream) {
    if (!campaign.stream.empty())
      news_.push_back(fmt::format("This folder last ran {}; its findings stay", campaign.stream));
    campaign.stream = std::move(stream);
    units_.forget_all();
    for (TargetRecord& target : records_.targets) {
      target.seeds_used = 0;
      store_.save(target);
    }
  }
  store_.save(campaign);
}

void Ledger::open_leg(std::vector<Leg> legs) {
  std::string settings = records_.campaign.stream + variant_of(plan_);
  if (legs.empty() || legs.back().settings != settings)
    legs.push_back(begin_leg(std::move(settings), {{}, records_.targets, book_.findings()}));
  leg_ = legs.size() - 1;
  store_.save(legs);
}

// Two builds of one driver version have the same label, so the second gets a number.
void Ledger::open_target(const runner::Target& target) {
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
  names_.push_back(record->name);
  TargetState& state =
      targets_.emplace_back(TargetState{.record = static_cast<size_t>(record - known.begin())});
  for (const Observation& observation : store_.observations(record->name))
    state.steering.observe(observation);
  state.steering.relearn(book_.causes(record->name));
}

// The corpus may have gained the folder's findings since the last run, or be new to it.
void Ledger::consult_corpus() {
  CampaignRecord& campaign = records_.campaign;
  const std::string corpus =
      plan_.corpus ? std::filesystem::weakly_canonical(*plan_.corpus).string() : "";
  const bool goes_on =
      std::exchange(campaign.corpus, corpus) == corpus && campaign.unfinished_seconds > 0;
  for (const Finding& finding : known_ ? book_.findings() : std::vector<Finding>()) {
    const auto name = std::ranges::find(names_, finding.target);
    if (finding.known || finding.loss || name == names_.end()) continue;
    const bool is_final = finding.reduced || !plan_.reduce;
    // What an interrupted run has added to the corpus is still the news of that run.
    if (goes_on && is_final &&
        finding.found_after >= campaign.seconds - campaign.unfinished_seconds)
      continue;
    const runner::Target& target = plan_.targets[static_cast<size_t>(name - names_.begin())];
    const Case test = read_stored_case(case_path(plan_.folder, finding));
    if (is_final ? known_->remember(target, test, finding.result)
                 : known_->has(target, test, finding.result))
      book_.mark_known(finding.id);
  }
  store_.save(campaign);
}

Task Ledger::next_task() {
  const Lock lock(mutex_);
  return dispatcher_.next_task(records_.tests(), now());
}

uint64_t Ledger::next_seed(size_t target) {
  const Lock lock(mutex_);
  return records_.campaign.seed + record_of(target).seeds_used++ * plan_.shard.count +
         plan_.shard.index % plan_.shard.count;
}

double Ledger::acceptance(size_t target, const Traits& traits, const std::string& profile) {
  const Lock lock(mutex_);
  return plan_.steer ? targets_[target].steering.offer(traits, profile) : 1;
}

void Ledger::begin_unit(const FuzzTask& task) {
  const Lock lock(mutex_);
  store_.atomically([&] {
    units_.begin(task.unit);
    store_.save(record_of(task.target));
  });
}

void Ledger::end_unit(const FuzzTask& task, const UnitReport& report, Seconds spent) {
  const Lock lock(mutex_);
  TargetState& state = targets_[task.target];
  TargetRecord& record = record_of(task.target);
  const size_t tests = report.observations.size();
  for (const Observation& observation : report.observations) {
    state.steering.observe(observation);
    record.failures += observation.yield == Yield::Nothing ? 0 : 1;
  }
  state.steering.relearn(book_.causes(record.name));
  dispatcher_.end_fuzzing(task, spent, tests, report.driver_cpu_seconds);
  record.tests += tests;
  record.unconfirmed += report.unconfirmed;
  record.unjudged += report.unjudged;
  record.driver_cpu_seconds += report.driver_cpu_seconds;
  record.timed_out_seconds += report.timed_out_seconds;
  record.triage_seconds += report.triage_seconds;
  record.job_seconds += spent.count();
  store_.atomically([&] {
    store_.append(record.name, report.observations);
    if (tests == task.unit.seeds.size())
      store_.append(TestedSeeds{record.name, leg_, task.unit.seeds});
    store_.save(record);
    store_.remove(task.unit);
    save_clock();
  });
}

void Ledger::pause_target(const FuzzTask& task, const std::string& reason, Seconds spent) {
  const Lock lock(mutex_);
  dispatcher_.end_fuzzing(task, spent, 0, 0);
  store_.atomically([&] { units_.suspect(task.unit); });
  const std::optional<Seconds> pause = schedule_.pause(task.target, now());
  news_.push_back(
      fmt::format("{} does not answer ({}); {}", names_[task.target], reason,
                  pause ? fmt::format("pausing it for {:.0f}s", pause->count()) : "giving it up"));
}

bool Ledger::has_passed_a_test(size_t target) {
  const Lock lock(mutex_);
  const TargetRecord& record = record_of(target);
  return record.tests > record.failures + record.unconfirmed;
}

bool Ledger::attribute(size_t target, const Failure& failure) {
  const Lock lock(mutex_);
  // An audit costs a reduction, and that of a hang takes minutes.
  const bool audit = plan_.reduce && failure.result.outcome != Outcome::Hang &&
                     schedule_.has_slack(target) && !schedule_.is_closing(now());
  return book_.attribute(failure, audit);
}

Yield Ledger::add_confirmed(size_t target, const Failure& failure) {
  const Lock lock(mutex_);
  // Another job may have got there first, or the fresh worker may have failed in a known way.
  if (book_.joins_open_finding(failure)) return Yield::KnownFailure;
  const runner::Target& device = plan_.targets[target];
  const bool known =
      known_ && (plan_.reduce ? known_->has_signature(device, failure.result)
                              : known_->remember(device, failure.test, failure.result));
  const std::optional<Finding> finding =
      book_.add(failure, {.found_after = seconds_so_far(), .known = known});
  if (!finding || known) return Yield::KnownFailure;
  announce_finding(*finding);
  return Yield::NewFailure;
}

void Ledger::add_too_dangerous(const Failure& failure) {
  const Lock lock(mutex_);
  if (const std::optional<Finding> finding = book_.add(
          failure, {.found_after = seconds_so_far(), .reductions_tried = kMostReductions}))
    announce_finding(*finding);
}

double Ledger::seconds_so_far() const {
  return records_.campaign.seconds + Seconds(now() - clock_saved_).count();
}

void Ledger::announce_finding(const Finding& finding) {
  news_.push_back(fmt::format("Found {} on {}: {}: {}", finding.id, finding.target,
                              clhunt::name_of(finding.result.outcome), finding.result.title));
}

void Ledger::improve(const Finding& claimed, const Case& smaller) {
  const Lock lock(mutex_);
  book_.improve(claimed, smaller);
}

bool Ledger::is_repeat(const Finding& claimed, const Case& smaller) {
  const Lock lock(mutex_);
  return book_.is_repeat(claimed, smaller);
}

std::vector<Failure> Ledger::end_reduction(size_t target, Finding learnt, const Case& smallest,
                                           Seconds spent) {
  const Lock lock(mutex_);
  schedule_.end_reducing(target, spent);
  TargetRecord& record = record_of(target);
  record.job_seconds += spent.count();
  record.reducing_seconds += spent.count();
  store_.save(record);

  const std::string id = learnt.id;
  FindingBook::Settled settled = book_.settle(std::move(learnt), smallest);
  if (!settled.finding) {
    news_.push_back(fmt::format("Reduced {}: it repeats an earlier finding", id));
  } else if (settled.finding->reduced) {
    if (known_ && known_->remember(plan_.targets[target], smallest, settled.finding->result))
      book_.mark_known(id);
    news_.push_back(fmt::format("Reduced {} to {} tokens", id, settled.finding->tokens));
  }
  return std::move(settled.unexplained);
}

void Ledger::abandon_reduction(const ReduceTask& task, const std::string& reason) {
  const Lock lock(mutex_);
  schedule_.end_reducing(task.target, {});
  book_.abandon(task.finding);
  news_.push_back(fmt::format("Not reducing {}: {}", task.finding.id, reason));
}

bool Ledger::has_live_target() {
  const Lock lock(mutex_);
  return schedule_.has_live_target();
}

std::vector<std::string> Ledger::take_news() {
  const Lock lock(mutex_);
  return std::exchange(news_, {});
}

void Ledger::save_clock() {
  const Schedule::Time time = now();
  const double passed = Seconds(time - std::exchange(clock_saved_, time)).count();
  records_.campaign.seconds += passed;
  records_.campaign.unfinished_seconds += passed;
  store_.save(records_.campaign);
}

Progress Ledger::progress() {
  const Lock lock(mutex_);
  if (now() - clock_saved_ > kClockSaveInterval) save_clock();
  return {{records_.campaign, records_.targets, book_.findings()},
          now() - start_,
          schedule_.time_left(now()),
          records_.tests() - tests_at_start_};
}

void Ledger::close(bool complete) {
  const Lock lock(mutex_);
  store_.atomically([&] {
    units_.stand_down();
    save_clock();
    if (complete) records_.campaign.unfinished_seconds = 0;
    store_.save(records_.campaign);
  });
  size_t unfinished = 0;
  for (const Unit& unit : store_.units()) unfinished += unit.seeds.size();
  if (unfinished > 0)
    news_.push_back(fmt::format("Tests still running at the end: {}; they come first if you resume",
                                unfinished));
}

}  // namespace clhunt::campaign
