// First a guess is mended until it is defined. Then it is changed so that more statements run, and
// mended again, for as long as that gains anything.
#include <algorithm>
#include <list>

#include "oracle/inference/inference.hpp"
#include "oracle/oracle.hpp"

namespace clhunt::oracle::inference {
namespace {

// Together these keep a search to a few seconds.
constexpr uint64_t kTrialSteps = 20'000'000;
constexpr uint64_t kStepsToStartTrial = 100'000;
constexpr uint64_t kStepsToMend = 120'000'000;
constexpr uint64_t kStepsToWiden = 40'000'000;
constexpr uint64_t kStepsToMendWider = 12'000'000;
constexpr double kLeastCrowd = 0.75;
constexpr size_t kLargestGuessedData = size_t{64} << 20;

// A race has not been mended by a guess under which hardly anyone runs its statement.
struct Crowd {
  size_t statement = 0;
  double in_all = 0;
  double in_group = 0;
  double share = 0;
};

struct Candidate {
  Trial trial;
  size_t covered = 0;  // statements that ran
  bool idle = false;
  bool is_oversized = false;
  std::vector<Crowd> crowds;                  // that every guess derived from this one must keep
  std::optional<std::vector<Guess>> changes;  // still to try, the next one last

  const Judgement& judgement() const { return trial.judgement; }
  bool is_found() const {
    return judgement().verdict == Verdict::Defined && !idle && !is_oversized;
  }

  // Lower is nearer to found.
  auto standing() const {
    return std::tuple(!judgement().has_output || idle || is_oversized,
                      judgement().flaws.size() + (idle ? 2 : 0), -static_cast<double>(covered));
  }

  // A flaw that has become rarer may be on its way out.
  auto distance() const {
    double faults = 0;
    for (const Flaw& flaw : judgement().flaws) faults += static_cast<double>(flaw.count);
    const auto items = static_cast<double>(volume_of(trial.guess.global));
    return std::pair(standing(), faults / items);
  }
};

class Search {
 public:
  explicit Search(const Subject& subject) : subject_(subject) {}

  Trial run() {
    const Launch first = likely_launches(subject_).front();
    Candidate best = mend(*attempt({first.global, first.local}), kStepsToMend);
    if (!best.judgement().has_output || !subject_.given.expectations.empty())
      return std::move(best.trial);
    widen(best, spent_ + kStepsToWiden);
    if (best.is_found()) prefer_compared_values(best);
    return std::move(best.trial);
  }

 private:
  // Nothing if it has been tried before.
  std::optional<Candidate> attempt(const Guess& guess) {
    if (!tried_.insert(guess).second) return std::nullopt;
    KernelRun test = case_for(subject_, guess, {});
    test.source_line = 1;  // so that a flaw's line is the tree's
    Candidate candidate = {
        {guess, judge(subject_.tree, test, subject_.device,
                      {.steps = kTrialSteps, .trace = true, .all_flaws = true})}};
    const Judgement& judgement = candidate.judgement();
    spent_ += judgement.total_steps + kStepsToStartTrial;
    candidate.covered = static_cast<size_t>(std::ranges::count_if(
        subject_.flow().statements(), [&](syntax::StmtId id) { return has_run(judgement, id); }));
    candidate.idle = judgement.has_output && is_idle(subject_.flow(), judgement);
    // Only a change may not go past it: what the first guess needs, the kernel needs.
    size_t bytes = 0;
    for (const size_t reached : judgement.bytes_reached) bytes += reached;
    if (tried_.size() == 1) most_bytes_ = std::max(2 * bytes, kLargestGuessedData);
    candidate.is_oversized = bytes > most_bytes_;
    return candidate;
  }

  static bool has_run(const Judgement& judgement, syntax::StmtId id) {
    return judgement.trace && judgement.trace->statement_runs[static_cast<size_t>(id)] != 0;
  }

  static Crowd crowd_on(const Candidate& candidate, size_t statement) {
    const std::optional<Trace>& trace = candidate.judgement().trace;
    Crowd crowd = {statement, trace ? static_cast<double>(trace->statement_turns[statement]) : 0};
    const Guess& guess = candidate.trial.guess;
    crowd.share = crowd.in_all / static_cast<double>(volume_of(guess.global));
    crowd.in_group = crowd.share * static_cast<double>(volume_of(guess.local));
    return crowd;
  }

  // What must still run after a change to `parent`.
  std::vector<Crowd> crowds_to_keep(const Candidate& parent, const Guess& change) const {
    std::vector<Crowd> crowds = parent.crowds;
    for (const Flaw& flaw : parent.judgement().flaws) {
      if (flaw.problem != Problem::DataRace && !flaw.is_in_group) continue;
      std::vector<size_t> statements = {flaw.statement};
      for (const syntax::StmtId id : subject_.flow().statements_on(flaw.other_line)) {
        if (flaw.other_line != flaw.line) statements.push_back(static_cast<size_t>(id));
      }
      for (const size_t statement : statements) {
        if (std::ranges::count(crowds, statement, &Crowd::statement) != 0) continue;
        const Crowd now = crowd_on(parent, statement);
        crowds.push_back({statement, std::min(now.in_all, 4.0), kLeastCrowd * now.in_group,
                          kLeastCrowd * now.share});
      }
    }
    if (change == without_twins(subject_, parent.trial.guess)) {
      for (Crowd& crowd : crowds) crowd = {crowd.statement, std::min(crowd.in_all, 1.0)};
    }
    return crowds;
  }

  static bool keeps_its_crowds(const Candidate& candidate) {
    return std::ranges::all_of(candidate.crowds, [&](const Crowd& least) {
      const Crowd now = crowd_on(candidate, least.statement);
      return now.in_all >= least.in_all &&
             (now.in_group >= least.in_group || now.share >= least.share);
    });
  }

  std::vector<syntax::StmtId> first_unreached(const Candidate& candidate) const {
    std::vector<syntax::StmtId> unreached;
    bool last_ran = true;
    for (const syntax::StmtId id : subject_.flow().statements()) {
      const bool ran = has_run(candidate.judgement(), id);
      if (!ran && (last_ran || subject_.tree[id].kind == syntax::StmtKind::Case))
        unreached.push_back(id);
      last_ran = ran;
    }
    return unreached;
  }

  std::vector<Guess> changes_for(const Candidate& candidate) const {
    const Judgement& judgement = candidate.judgement();
    if (candidate.is_oversized || judgement.problem == Problem::Unsupported || !judgement.trace)
      return {};
    std::vector<Guess> changes;
    if (!judgement.flaws.empty())
      changes = changes_against(subject_, candidate.trial.guess, judgement.flaws.front());
    for (const syntax::StmtId id :
         candidate.idle ? first_unreached(candidate) : std::vector<syntax::StmtId>{}) {
      std::ranges::move(changes_towards(subject_, candidate.trial.guess, id),
                        std::back_inserter(changes));
    }
    std::ranges::reverse(changes);
    return changes;
  }

  // Best first. Gives the first guess that is found, or else the nearest.
  Candidate mend(Candidate start, uint64_t steps) {
    // A run that only leaves a doubt is of some use already.
    const uint64_t deadline =
        spent_ + (start.judgement().has_output && !start.idle ? steps / 8 : steps);
    Candidate nearest = start;
    std::list<Candidate> pool = {std::move(start)};
    while (!nearest.is_found() && !pool.empty() && spent_ < deadline) {
      const auto parent = std::ranges::min_element(pool, {}, &Candidate::distance);
      if (!parent->changes) parent->changes = changes_for(*parent);
      if (parent->changes->empty()) {
        pool.erase(parent);
        continue;
      }
      const Guess change = std::move(parent->changes->back());
      parent->changes->pop_back();
      std::optional<Candidate> child = attempt(change);
      if (!child) continue;
      child->crowds = crowds_to_keep(*parent, change);
      if (!keeps_its_crowds(*child)) continue;
      if (child->is_found() || (!child->idle && child->standing() < nearest.standing()))
        nearest = *child;
      // One that changes nothing only multiplies the search.
      if (child->distance() != parent->distance()) pool.push_back(std::move(*child));
    }
    return nearest;
  }

  // A race within a group has no stride or size to blame, so it is shown, not steered round.
  static bool is_telling(const Candidate& candidate) {
    const std::vector<Flaw>& flaws = candidate.judgement().flaws;
    return candidate.judgement().verdict == Verdict::Undefined &&
           flaws.front().problem == Problem::DataRace && flaws.front().is_in_group;
  }

  void widen(Candidate& best, uint64_t deadline) {
    std::optional<Candidate> racy;
    for (std::vector<syntax::StmtId> wanted = first_unreached(best); !wanted.empty();
         wanted.erase(wanted.begin())) {
      for (const Guess& change : changes_towards(subject_, best.trial.guess, wanted.front())) {
        if (spent_ > deadline || has_run(best.judgement(), wanted.front())) break;
        std::optional<Candidate> wider = attempt(change);
        if (!wider || wider->covered <= best.covered) continue;
        wider->crowds = best.crowds;
        Candidate mended = mend(std::move(*wider), kStepsToMendWider);
        if (mended.covered <= best.covered || !keeps_its_crowds(mended)) continue;
        if (mended.is_found()) {
          best = std::move(mended);
          std::ranges::copy(first_unreached(best), std::back_inserter(wanted));
        } else if (!racy && is_telling(mended)) {
          racy = std::move(mended);
        }
      }
    }
    if (racy && crowd_on(best, racy->judgement().flaws.front().statement).in_all == 0)
      best = std::move(*racy);
  }

  static double compared_share(const Judgement& judgement) {
    const ValueCounts counts =
        count_values(judgement, judgement.expectations, judgement.printed.has_value());
    return counts.written == 0
               ? 1
               : static_cast<double>(counts.compared) / static_cast<double>(counts.written);
  }

  // Whole numbers keep arithmetic exact, but many functions are only bounded for small arguments.
  void prefer_compared_values(Candidate& best) {
    const double share = compared_share(best.judgement());
    std::optional<Candidate> other =
        share < 1 ? attempt(with_fractions(subject_, best.trial.guess)) : std::nullopt;
    if (other && other->is_found() && other->covered >= best.covered &&
        compared_share(other->judgement()) > share) {
      best = std::move(*other);
    }
  }

  const Subject& subject_;
  std::set<Guess> tried_;
  uint64_t spent_ = 0;
  size_t most_bytes_ = 0;
};

}  // namespace

bool is_idle(const Dataflow& flow, const Judgement& judgement) {
  return !judgement.stored && judgement.printf_calls == 0 &&
         std::ranges::any_of(flow.statements(), [&](syntax::StmtId id) {
           return judgement.trace->statement_runs[static_cast<size_t>(id)] == 0;
         });
}

Trial search_launch(const Subject& subject) { return Search(subject).run(); }

}  // namespace clhunt::oracle::inference
