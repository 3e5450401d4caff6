// Where the oracle cannot judge a run, another run can: on a second target, or without the
// optimiser. A difference shows that something is wrong, but not with which side, nor that the
// kernel is right.
#pragma once

#include "diagnosis/difference.hpp"

namespace clhunt::diagnosis {

// The two runs that are compared.
struct Sides {
  runner::Target target;
  std::optional<runner::Target> against;  // without one, `target` under -cl-opt-disable

  const runner::Target& other() const { return against ? *against : target; }
  Case for_other(Case test) const;
  // "PoCL 7.1" and "rusticl 22.3.6", with what else it takes to tell them apart.
  std::string our_name() const;
  std::string other_name() const;
};

struct Opinion {
  runner::Result result;  // `differs`, or else our own run's, without its outputs
  size_t compared = 0;    // values
  std::string remark;     // what came of it, unless the result says that
  // Other values that were not counted may still come from a miscompile, which often leaves
  // garbage.
  bool has_other_values = false;
};

// For one thread at a time.
class SecondOpinion {
 public:
  // Throws InputError if `against` is given and either side launches nothing.
  SecondOpinion(const Sides& sides, runner::Limits limits);

  // Whether a run of the case should keep its outputs for `add_to`.
  bool may_add_to(const Prepared& prepared) const;
  // `ours` is how the case was examined. A difference counts only if both sides repeat themselves
  // in fresh workers.
  Opinion add_to(const Prepared& prepared, runner::Result ours);

  // For a search, in warm workers: how each side ends, and then how they compare.
  std::pair<runner::Result, runner::Result> run_both(const Case& test);
  Opinion compare(const Case& test, const Precedents& precedents, runner::Result ours,
                  const runner::Result& other, Worker repeats_in = Worker::Same);

  syntax::Frontend& frontend() { return frontend_; }

 private:
  runner::Result run_ours(const Case& test, Worker worker);
  runner::Result run_other(const Case& test, Worker worker);
  runner::Runner& other_runner() { return other_ ? *other_ : ours_; }
  bool is_safe_on_other_side(const Prepared& prepared);
  std::optional<std::string> macro_set_otherwise(Case probe);
  Opinion ask_oracle_again(const Prepared& prepared, Opinion differs, runner::Result ours);

  Sides sides_;
  runner::Runner ours_;
  std::optional<runner::Runner> other_;
  syntax::Frontend frontend_;
};

}  // namespace clhunt::diagnosis
