#include "diagnosis/arbitration.hpp"

#include "diagnosis/tuning.hpp"
#include "diagnosis/wrong_place.hpp"
#include "reducer/reducer.hpp"

namespace clhunt::diagnosis {
namespace {

class Arbiter {
 public:
  Arbiter(const Prepared& prepared, const Sides& sides, const runner::Result& ours,
          const MinimiseOptions& options)
      : prepared_(prepared),
        sides_(sides),
        options_(options),
        precedents_(precedents_of(prepared)),
        is_counted_(ours.outcome == Outcome::Differs),
        second_(sides, options.limits),
        best_{{.test = prepared.test, .result = ours, .confirmed = true}} {}

  Arbitrated run() {
    Minimised& reduced = best_.reduced;
    try {
      reduced.finished = search();
      if (best_.blame == Blame::Nobody) {
        confirm_difference();
      } else {
        minimise_on_guilty_side();
      }
    } catch (const runner::Interrupted&) {
      reduced.finished = false;
    }
    reduced.tokens_before = reducer::count_tokens(prepared_.test);
    reduced.tokens_after = reducer::count_tokens(reduced.test);
    reduced.driver_runs += runs_;
    return std::move(best_);
  }

 private:
  struct Seen {
    runner::Result result;
    Blame blame = Blame::Nobody;
  };

  const Capabilities& device() const { return sides_.target.device.capabilities; }

  // A candidate's expectations may be those of the input's header, so they prove no verdict.
  oracle::Judgement judged_quickly(const Case& test) {
    return oracle::judge(second_.frontend(), test, device(),
                         {.steps = kStepsOfASmallCandidate, .may_sample = false});
  }

  std::optional<Seen> look_at(const Case& candidate) {
    auto [ours, other] = second_.run_both(candidate);
    runs_ += 2;
    const oracle::Judgement judgement = judged_quickly(candidate);
    const bool is_defined = judgement.verdict == oracle::Verdict::Defined ||
                            prepared_.judgement.verdict == oracle::Verdict::Defined;
    if (is_defined && ours.outcome == Outcome::WrongResult && other.outcome == Outcome::Pass)
      return Seen{std::move(ours), Blame::OurSide};
    // What the oracle expects on our device need not hold on the other.
    if (is_defined && ours.outcome == Outcome::Pass && other.outcome == Outcome::WrongResult &&
        examined_on_other(candidate).second.outcome == Outcome::WrongResult)
      return Seen{std::move(other), Blame::OtherSide};
    if (!is_counted_ || judgement.has_output || ours.outcome != Outcome::Pass) return std::nullopt;
    Opinion opinion = second_.compare(candidate, precedents_, std::move(ours), other);
    if (opinion.result.outcome != Outcome::Differs) return std::nullopt;
    return Seen{std::move(opinion.result)};
  }

  std::pair<Case, runner::Result> examined_on(const runner::Target& target, Case test) {
    test.run().expectations.clear();
    test.run().printed.reset();
    Prepared prepared = prepare(second_.frontend(), std::move(test), target.device.capabilities);
    runner::Runner runner(target, options_.limits);
    runner::Result result = examine(runner, prepared);
    ++runs_;
    return {std::move(prepared.test), std::move(result)};
  }

  std::pair<Case, runner::Result> examined_on_other(const Case& test) {
    return examined_on(sides_.other(), sides_.for_other(test));
  }

  // With one job, since each candidate needs both sides.
  bool search() {
    std::optional<Seen> last;
    const auto still_differs = [&](const Case& candidate) {
      std::optional<Seen> seen = look_at(candidate);
      if (seen) last = seen;
      return seen.has_value();
    };
    const auto on_best = [&](const Case& test) {
      if (!last) return;
      best_ = {{.test = test, .result = last->result}, last->blame};
      if (options_.on_best) options_.on_best(test);
    };
    const auto should_stop = [&] {
      return best_.blame != Blame::Nobody || options_.limits.should_stop();
    };
    return reducer::reduce(prepared_.test, still_differs,
                           {.capabilities = device(),
                            .must_be_defined = true,
                            .failing_place = first_wrong_place(best_.reduced.result),
                            .should_stop = should_stop,
                            .on_best = on_best})
        .finished;
  }

  void confirm_difference() {
    Minimised& reduced = best_.reduced;
    if (reduced.confirmed) return;
    runner::Limits limits = options_.limits;
    limits.keeps_outputs = true;
    runner::Runner runner(sides_.target, limits);
    const Prepared prepared = prepare(second_.frontend(), reduced.test, device());
    const Opinion opinion = second_.add_to(prepared, examine(runner, prepared));
    reduced.confirmed = opinion.result.outcome == Outcome::Differs;
  }

  void minimise_on_guilty_side() {
    const bool is_ours = best_.blame == Blame::OurSide;
    const runner::Target& guilty = is_ours ? sides_.target : sides_.other();
    Minimised& reduced = best_.reduced;
    if (!is_ours) std::tie(reduced.test, reduced.result) = examined_on_other(reduced.test);
    reduced = minimise(Case(reduced.test), guilty, runner::Result(reduced.result), options_);
    if (!sides_.against || !reduced.confirmed) return;
    const runner::Target& innocent = is_ours ? sides_.other() : sides_.target;
    if (examined_on(innocent, reduced.test).second.outcome == Outcome::WrongResult)
      best_.blame = Blame::Both;
  }

  const Prepared& prepared_;
  const Sides& sides_;
  const MinimiseOptions& options_;
  Precedents precedents_;
  bool is_counted_;
  SecondOpinion second_;
  Arbitrated best_;
  size_t runs_ = 0;
};

}  // namespace

Arbitrated arbitrate(const Prepared& prepared, const Sides& sides, const runner::Result& ours,
                     const MinimiseOptions& options) {
  return Arbiter(prepared, sides, ours, options).run();
}

}  // namespace clhunt::diagnosis
