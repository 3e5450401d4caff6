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
  for (Finding& finding : records.findings) {
    if (repair(finding, folder)) store.save(finding);
  }
  return records;
}

// The corpus may have gained the folder's findings since the last run, or be new to it.
void consult_corpus(SharedState& state, const Plan& plan, KnownBugs& known, size_t target) {
  const CampaignRecord& last = state.before.campaign;
  const bool goes_on =
      last.corpus == state.recorder.campaign().corpus && last.unfinished_seconds > 0;
  for (const Finding& finding : state.book.findings()) {
    if (finding.known || finding.loss || finding.target != state.recorder.name_of(target)) continue;
    const bool is_final = finding.is_reduced() || !plan.reduce;
    // What an interrupted run has added to the corpus is still the news of that run.
    if (goes_on && is_final && finding.found_after >= last.seconds - last.unfinished_seconds)
      continue;
    const Case test = read_stored_case(case_path(plan.folder, finding));
    if (is_final ? known.remember(plan.targets[target], test, finding.result)
                 : known.has(plan.targets[target], test, finding.result))
      state.book.mark_known(finding.id);
  }
}

}  // namespace

SharedState::SharedState(const Plan& plan)
    : store(plan.folder),
      before(repaired_records(store, plan.folder)),
      known(plan.corpus ? std::make_optional<KnownBugs>(*plan.corpus, plan.targets) : std::nullopt),
      recorder(plan, store, before),
      book(plan.folder, store, before.findings),
      units(store, current_boot()),
      statistics(plan.targets.size()),
      schedule(plan.targets.size(), std::chrono::steady_clock::now(),
               budget_left(plan, before.campaign)) {
  for (size_t target = 0; target < plan.targets.size(); ++target) {
    Steering& steering = statistics[target].steering;
    for (const Observation& seen : store.observations(recorder.name_of(target)))
      steering.observe(seen);
    steering.relearn(book.causes(recorder.name_of(target)));
    if (known) consult_corpus(*this, plan, *known, target);
  }
  for (const std::string& loss : before.damage) news.push_back("Damage: " + loss);
  const std::string& last_stream = before.campaign.stream;
  if (!last_stream.empty() && last_stream != recorder.campaign().stream)
    news.push_back(fmt::format("This folder last ran {}; its findings stay", last_stream));
  news.push_back(fmt::format(
      "{} with seed {}",
      before.tests() > 0 ? fmt::format("Resuming after {} tests", before.tests()) : "Starting",
      recorder.campaign().seed));
}

}  // namespace clhunt::campaign
