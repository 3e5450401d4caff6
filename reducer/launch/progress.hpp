// The best case so far of the stages in this folder, and the one way to ask about a candidate.
#pragma once

#include <set>

#include "reducer/launch/judged.hpp"
#include "reducer/reducer.hpp"

namespace clhunt::reducer {

// What a candidate has to do with the best case.
enum class Relation : uint8_t {
  Part,     // its work-items do what they did there, so it has no new fault of its own
  Altered,  // it computes something else
};

class Progress {
 public:
  Progress(const Case& input, const Predicate& still_fails, const Options& options);

  const Options& options() const { return options_; }
  bool stopped() const { return options_.should_stop && options_.should_stop(); }
  CaseJudge& judge() { return judge_; }
  // At first it is judged by its first group alone.
  const Judged& best() const { return best_; }
  const Case& best_case() const { return result_.best(); }
  size_t queries() const { return result_.queries; }

  // Adopts the candidate if it is as valid as the best case, and still fails.
  bool offer(Judged candidate, Relation relation);
  bool offer(KernelRun candidate, Relation relation);
  // Goes on from another search, which began at best_case().
  void add(const Reduction& search);

  Reduction finish();

 private:
  bool is_valid(const oracle::Judgement& candidate, Relation relation) const;

  const Predicate& still_fails_;
  const Options& options_;
  CaseJudge judge_;
  Judged best_;
  Reduction result_;
  std::set<size_t> passed_;  // hashes of the candidates that did not fail
};

}  // namespace clhunt::reducer
