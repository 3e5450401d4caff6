#include <fmt/core.h>

#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/corpus_link.hpp"
#include "campaign/fuzz/pooling.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/store/case_files.hpp"
#include "campaign/store/damage.hpp"
#include "diagnosis/examine.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "diagnosis/experiments/notes.hpp"
#include "diagnosis/minimise.hpp"
#include "diagnosis/witnesses.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"

namespace clhunt::campaign {
namespace {

class Turn {
 public:
  Turn(Job& job, const ReduceTask& task, Specimen specimen)
      : job_(job),
        task_(task),
        lab_(job.lab(task.target)),
        stored_(specimen),
        specimen_(std::move(specimen)),
        is_audit_(job.shared()->book.grouping()[task.failure].role == Role::Hit) {}

  void perform() {
    std::string boot;
    try {
      boot = job_.boot_of(task_.target);
      const auto lost = job_.shared()->boots_of_lost_turns.extract(task_.failure);
      if (lost && lost.mapped() != boot) ++failure().failed_turns;  // the far machine went down
      if (is_safe_to_run(failure()) && !failure().is_reduced()) reduce();
      if (is_safe_to_run(failure()) && failure().is_reduced()) ask_everything();
    } catch (const runner::Interrupted&) {
      give_back();
      throw;
    } catch (const runner::LinkLost&) {
      if (!boot.empty()) job_.shared()->boots_of_lost_turns[task_.failure] = boot;
      give_back();
      throw;
    } catch (const std::logic_error& error) {
      // A fault in a reduction pass must not cost the rest of the night.
      job_.shared()->news.push_back(
          fmt::format("Not reducing {}: a bug in clhunt: {}", failure().id, error.what()));
      failure().failed_turns = tuning::kMostFailedTurns;
    }
    if (give_back() && failure().evidence.is_complete) finish_finding();
    job_.shared()->agenda.give_back(task_.failure);
    triage_bugs_met();
  }

 private:
  Failure& failure() { return specimen_.failure; }

  diagnosis::MinimiseOptions options(const Path& best_so_far) {
    diagnosis::MinimiseOptions options{
        .limits = job_.limits, .lab = &lab_, .answers = failure().evidence.answers};
    options.limits.deadline = std::min(
        job_.limits.deadline, std::chrono::steady_clock::now() +
                                  std::chrono::round<std::chrono::milliseconds>(task_.turn));
    options.on_best = [best_so_far](const Case& best) {
      testcase::create_folder(best_so_far.parent_path());
      testcase::write_file(best_so_far, testcase::format_case(best));
    };
    options.on_other_failure = [this](const Case& test, const runner::Result& result) {
      if (!failure().met_in_reduction && met_.size() < tuning::kMostBugsMetInATurn)
        met_.push_back({failure().seed, {test, failure().switches}, result, true});
    };
    return options;
  }

  void reduce() {
    const Path left_over = unconfirmed_best_path(job_.plan.folder, failure());
    diagnosis::Minimised minimised = diagnosis::minimise(
        std::filesystem::exists(left_over) ? read_stored_case(left_over) : specimen_.test,
        diagnosis::with_switches(lab_.target(), failure().switches), failure().result(),
        options(left_over));
    if (minimised.finished && !minimised.confirmed) ++failure().failed_turns;
    // Progress that there was no time to confirm is where the next turn starts.
    if (minimised.confirmed || minimised.finished || is_audit_) {
      std::error_code missing_or_not_empty;
      std::filesystem::remove(left_over, missing_or_not_empty);
    }
    if (!minimised.confirmed) return;

    specimen_.test = std::move(minimised.test);
    const Capabilities& device = job_.device(task_.target);
    diagnosis::require_float_rules(job_.frontend, specimen_.test, device);
    note_steps(specimen_.test, oracle::judge(job_.frontend, specimen_.test, device).steps);
    failure().reproduction_rate = minimised.reproduction_rate;
    if (minimised.finished) failure().reduction = Reduction::Done;
    describe(lab_, specimen_, minimised.result);
    failure().evidence.answers = std::move(minimised.answers);
  }

  // They were only there to keep another bug out of the way. They can go if the case fails without
  // them too, and its own cure still mends it then.
  void drop_needless_switches() {
    if (failure().switches.empty()) return;
    const diagnosis::Evidence& evidence = failure().evidence;
    const diagnosis::Subject plain{specimen_.test};
    const runner::Result result = lab_.rerun(plain, evidence.result);
    if (!diagnosis::shows_same_symptom(result, evidence.result)) return;
    const diagnosis::Experiment* cure = evidence.narrowest_cure();
    if (cure != nullptr && lab_.ask(plain, evidence.result, *cure) != diagnosis::Answer::Cures)
      return;
    failure().switches.clear();
    describe(lab_, specimen_, result);
    complete_evidence();
  }

  void complete_evidence() {
    const diagnosis::Subject subject = specimen_.subject();
    diagnosis::Inquiry{lab_, subject, failure().evidence, failure().reproduction_rate.value_or(1)}
        .ask_everything();
  }

  void ask_everything() {
    complete_evidence();
    drop_needless_switches();
    failure().follows.clear();
    diagnosis::Witnesses(lab_.target(), job_.plan.targets, job_.limits)
        .weigh(specimen_.test, failure().evidence.result);
    diagnosis::note_evidence(specimen_.test, failure().evidence);

    std::vector<std::string> shared_with;
    for (size_t other = 0; other < job_.plan.targets.size(); ++other) {
      if (other == task_.target) continue;
      const runner::Result result =
          examine_safely(job_.runner_for(other, job_.limits.timeout),
                         diagnosis::prepare(job_.frontend, specimen_.test, job_.device(other)));
      if (result.outcome == failure().result().outcome && result.phase != Phase::Init)
        shared_with.push_back(job_.shared()->recorder.name_of(other));
    }
    failure().shared_with = std::move(shared_with);
  }

  // Says whether the failure leads a finding now.
  bool give_back() {
    const runner::Seconds spent = std::chrono::steady_clock::now() - start_;
    // Half of an audit says nothing against the answers that made it a hit.
    if (is_audit_ && !failure().evidence.is_complete) specimen_ = stored_;
    failure().reducing_seconds += spent.count();
    end_turn(failure());

    const Locked shared = job_.shared();
    if (failure().complete_after == 0 && failure().evidence.is_complete)
      failure().complete_after = shared->recorder.seconds_so_far();
    shared->schedule.end_turn(task_.target, task_.turn, spent);
    shared->recorder.add(task_.target,
                         {.job_seconds = spent.count(), .reducing_seconds = spent.count()});
    const std::string id = shared->book.grouping().id_of_finding(task_.failure);
    const bool has_changed = specimen_.test != stored_.test;
    shared->book.update(task_.failure, failure(),
                        has_changed ? std::optional(specimen_.test) : std::nullopt);
    if (has_changed) shared->agenda.note_sorted(task_.failure, 0);

    const Role role = shared->book.grouping()[task_.failure].role;
    const std::string now = shared->book.grouping().id_of_finding(task_.failure);
    if (failure().evidence.is_complete && !(is_audit_ && now == id))
      shared->news.push_back(news(role, id, now));
    return role == Role::Lead;
  }

  std::string news(Role role, const std::string& id, const std::string& now) {
    if (role != Role::Lead) {
      return fmt::format("Reduced {}{}: it {} {}", is_audit_ ? "a hit on " : "", id,
                         role == Role::Hit ? "is the bug of" : "answers all experiments like", now);
    }
    if (is_audit_)
      return fmt::format("Found {} among the hits on {}: {}", now, id, failure().result().title);
    return fmt::format("Reduced {} to {} tokens: {}", now, failure().tokens,
                       failure().result().title);
  }

  void finish_finding() {
    consult_corpus(job_, task_.target, task_.failure);
    if (!failure().is_minor()) {
      add_to_pool(job_, task_.target, specimen_.test, tuning::kWorthOfAFinding);
      const bool needs_launch = failure().result().phase != Phase::Build;
      const std::string id = job_.shared()->book.grouping().id_of_finding(task_.failure);
      diagnosis::keep_dumps(lab_, specimen_.subject(), dumps_folder(job_.plan.folder, id),
                            needs_launch ? diagnosis::Reach::Launch : diagnosis::Reach::Build);
    }
  }

  void triage_bugs_met() try {
    const auto start = std::chrono::steady_clock::now();
    for (Sighting& met : met_) triage(job_, task_.target, std::move(met));
    const runner::Seconds spent = std::chrono::steady_clock::now() - start;
    if (met_.empty()) return;
    const Locked shared = job_.shared();
    shared->schedule.end_sorting(task_.target, spent);
    shared->recorder.add(task_.target,
                         {.job_seconds = spent.count(), .triage_seconds = spent.count()});
  } catch (const DeviceSilent&) {
    return;  // the next unit will notice too, and pause the target
  }

  Job& job_;
  const ReduceTask& task_;
  diagnosis::Lab& lab_;
  Specimen stored_;
  Specimen specimen_;
  bool is_audit_;
  std::vector<Sighting> met_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

void perform(Job& job, ReduceTask task) {
  if (std::optional<Specimen> specimen = take_specimen(job, task.failure))
    return Turn(job, task, std::move(*specimen)).perform();
  const Locked shared = job.shared();
  Failure lost = shared->book.failures()[task.failure];
  shared->news.push_back(fmt::format("Not reducing {}: its case cannot be read", lost.id));
  ++lost.failed_turns;
  end_turn(lost);
  shared->book.update(task.failure, std::move(lost));
  shared->schedule.end_turn(task.target, task.turn, {});
  shared->agenda.give_back(task.failure);
}

}  // namespace clhunt::campaign
