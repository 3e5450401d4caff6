#include "campaign/fuzz/shared_state.hpp"

#include <fmt/core.h>

#include "campaign/store/damage.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

using runner::Seconds;

std::optional<Seconds> budget_left(const Plan& plan, const CampaignRecord& campaign) {
  if (!plan.time) return std::nullopt;
  const Seconds spent(campaign.unfinished_seconds);
  return spent < *plan.time ? *plan.time - spent : *plan.time;
}

Records repaired_records(Store& store, const Path& folder) {
  Records records = store.records();
  if (records.campaign.merged)
    throw InputError(folder.string() + " is a merge of campaigns; fuzz into another folder");
  for (const size_t changed : repair(records, folder)) store.save(records.failures[changed]);
  return records;
}

}  // namespace

SharedState::SharedState(const Plan& plan, const GivenCases& given)
    : store(plan.folder),
      before(repaired_records(store, plan.folder)),
      known(plan.corpus ? std::make_optional<KnownBugs>(*plan.corpus) : std::nullopt),
      recorder(plan, store, before),
      book(plan.folder, store, before),
      agenda(book),
      units(store),
      statistics(plan.targets.size()),
      schedule(plan.targets.size(), std::chrono::steady_clock::now(),
               budget_left(plan, before.campaign)) {
  for (size_t target = 0; target < plan.targets.size(); ++target) {
    Steering& steering = statistics[target].steering;
    for (const Observation& seen : store.observations(recorder.name_of(target)))
      steering.observe(seen);
    steering.relearn(causes_on(book.findings(), recorder.name_of(target)));
    pools.emplace_back(pool_folder(plan.folder, recorder.record_of(target)));
    given_to_run.push_back(given.still_to_run(store, recorder.name_of(target)));
  }
  // Its mutants, its findings and the database will all hold parts of that case.
  if (given.has_private_case())
    std::filesystem::permissions(plan.folder, std::filesystem::perms::owner_all);
  for (const LeftOut& left : given.unreadable()) leave_out(left);
  for (const std::string& loss : before.damage) news.push_back("Damage: " + loss);
  const std::string& last_stream = before.campaign.stream;
  if (!last_stream.empty() && last_stream != recorder.campaign().stream)
    news.push_back(fmt::format("This folder last ran {}; its findings stay", last_stream));
  news.push_back(fmt::format(
      "{} with seed {}",
      before.tests() > 0 ? fmt::format("Resuming after {} tests", before.tests()) : "Starting",
      recorder.campaign().seed));
}

void SharedState::pause(size_t target, const std::string& reason) {
  const std::optional<Seconds> length = schedule.pause(target, std::chrono::steady_clock::now());
  news.push_back(fmt::format(
      "{} does not answer ({}); {}", recorder.name_of(target), reason,
      length ? fmt::format("pausing it for {:.0f}s", length->count()) : "giving it up"));
}

void SharedState::leave_out(LeftOut left) {
  // Most messages name the file themselves.
  if (left.reason.starts_with(left.name + ": ")) left.reason.erase(0, left.name.size() + 2);
  if (recorder.note_left_out(left))
    news.push_back(fmt::format("Left out {}: {}", left.name, left.reason));
}

}  // namespace clhunt::campaign
