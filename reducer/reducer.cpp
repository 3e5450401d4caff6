#include "reducer/reducer.hpp"

#include <algorithm>
#include <cmath>
#include <future>

#include "reducer/api/api_reducer.hpp"
#include "reducer/earlier_cases.hpp"
#include "reducer/launch/launch_first.hpp"
#include "reducer/search/evidence.hpp"
#include "reducer/search/judgeable.hpp"
#include "reducer/search/proposer.hpp"

namespace clhunt::reducer {
namespace {

// Above this many tokens, coarse changes go first for as long as a run gains this share.
constexpr size_t kLongCase = 400;
constexpr double kLeastCoarseShare = 0.04;
// A batch grows for as long as all of its candidates may well lose the failure.
constexpr double kLeastChanceOfBeingNeeded = 0.25;
constexpr size_t kLargestBatch = 8;
// Once so many candidates in a row have lost the failure, the search expects too much of them. Each
// further one raises the gain that the next must promise.
constexpr size_t kLossesOfAHopelessTail = 12;
constexpr double kRisePerLoss = 1.15;

// Whether some of the source is out of reach of the passes that work on the tree.
bool needs_text_passes(const Draft& draft) {
  const ParsedCase& parsed = *draft.parsed;
  const auto defines_macro = [](const Token& token) {
    return token.in_directive && (token.text == "define" || token.text.starts_with("if"));
  };
  const auto is_opaque = [](const Expr& expr) {
    return expr.kind == ExprKind::Unsupported || expr.kind == ExprKind::Statements;
  };
  return draft.standing == Standing::Unparsed || !draft.laid_out ||
         std::ranges::any_of(parsed.tokens(), defines_macro) ||
         std::ranges::any_of(parsed.tree().exprs, is_opaque) ||
         std::ranges::count(parsed.tree().stmts, StmtKind::Unsupported, &Stmt::kind) > 0;
}

class Search {
 public:
  Search(const Case& input, const Predicate& still_fails, const Options& options)
      : still_fails_(still_fails),
        options_(options),
        validator_(frontend_, options),
        proposer_(validator_, options),
        result_{.steps = {input}} {}

  Reduction run() {
    if (stopped()) return std::move(result_);
    draft_ = validator_.validate_input(result_.best().run());
    proposer_.exclude(draft_.test());
    normalise();
    if (options_.must_be_defined && draft_.standing == Standing::Unknown) make_judgeable();
    shrink();
    while (step({Stage::Last}, options_.least_gain)) continue;
    result_.finished = !stopped();
    return std::move(result_);
  }

 private:
  bool stopped() const { return options_.should_stop && options_.should_stop(); }

  // Under the input's notes. Its recorded outcomes are not those of a changed kernel.
  Case case_of(const Draft& draft) const {
    const Case& input = result_.steps.front();
    return {.body = draft.test(), .notes = input.notes, .preamble = input.preamble};
  }

  void adopt(Draft draft) {
    draft_ = std::move(draft);
    losses_in_a_row_ = 0;
    result_.steps.push_back(case_of(draft_));
    if (options_.on_best) options_.on_best(result_.best());
  }

  bool try_form(const KernelRun& test) {
    Candidate candidate = first_candidate(test, true);
    if (candidate.test == result_.best().run() && result_.best().recorded.empty())
      return draft_.laid_out = true;
    std::optional<Draft> draft = validator_.validate(std::move(candidate), draft_, true);
    if (!draft || stopped()) return false;
    proposer_.exclude(draft->test());
    ++result_.queries;
    if (!still_fails_(case_of(*draft))) return false;
    adopt(std::move(*draft));
    return true;
  }

  // Resolves the preprocessor and lays the source out, unless the failure depends on either.
  void normalise() {
    const KernelRun test = result_.best().run();
    const std::optional<KernelRun> resolved = validator_.preprocess(test);
    if (!resolved || !try_form(*resolved)) try_form(test);
  }

  void make_judgeable() {
    const auto still_fails = [&](const Draft& draft) {
      proposer_.exclude(draft.test());
      ++result_.queries;
      return still_fails_(case_of(draft));
    };
    if (auto defined = find_judgeable(draft_, validator_, still_fails, [&] { return stopped(); }))
      adopt(std::move(*defined));
  }

  // No more than a token, so that what may save whole statements is always tried.
  double least_gain_now() const {
    const auto excess = static_cast<double>(std::max(losses_in_a_row_, kLossesOfAHopelessTail) -
                                            kLossesOfAHopelessTail);
    return std::max(options_.least_gain,
                    std::min(1.0, options_.least_gain * std::pow(kRisePerLoss, excess)));
  }

  void shrink() {
    size_t queries_when_forgiven = result_.queries;
    size_t size_when_forgiven = draft_.size();
    while (!stopped()) {
      const double coarse_gain = kLeastCoarseShare * static_cast<double>(draft_.size());
      const bool ran = (draft_.size() > kLongCase && step({Stage::Coarse}, coarse_gain)) ||
                       step({Stage::Coarse, Stage::Fine}, least_gain_now()) ||
                       (needs_text_passes(draft_) && step({Stage::Text}, options_.least_gain));
      if (ran && draft_.size() > size_when_forgiven * 2 / 3) continue;
      // What was invalid in an earlier draft, or in other company, may be valid now.
      const bool worth_retrying = proposer_.forgive() && queries_when_forgiven < result_.queries;
      if (!ran && !worth_retrying) return;
      queries_when_forgiven = result_.queries;
      size_when_forgiven = draft_.size();
    }
  }

  std::vector<const Pass*> passes_of(std::initializer_list<Stage> stages) const {
    std::vector<const Pass*> passes;
    for (const Pass& pass : all_passes()) {
      if (std::ranges::count(stages, pass.stage) > 0) passes.push_back(&pass);
    }
    return passes;
  }

  size_t jobs() const { return static_cast<size_t>(std::max(options_.jobs, 1)); }

  // At least one for each job. Each is planned as if those before it will lose the failure.
  std::vector<Proposal> propose(const OfferList& offered, double least_gain, bool in_batches) {
    FailureModel model = evidence_.model_for(offered);
    std::vector<Proposal> proposals;
    const size_t most = in_batches ? kLargestBatch * jobs() : jobs();
    for (double all_lose = 1; proposals.size() < most;) {
      if (proposals.size() >= jobs() && all_lose < kLeastChanceOfBeingNeeded) break;
      std::optional<Proposal> proposal = proposer_.propose(draft_, offered, model, least_gain);
      if (!proposal) break;
      model.add_clue(proposal->factors);
      all_lose *= 1 - proposal->chance;
      proposals.push_back(std::move(*proposal));
    }
    // A batch may end at its first failure.
    if (options_.cost_of_failing > 1)
      std::ranges::stable_sort(proposals, std::greater{}, &Proposal::gain);
    return proposals;
  }

  // The proposals are dealt out to the jobs in turn.
  std::vector<std::optional<bool>> ask(const std::vector<Proposal>& proposals, bool in_batches) {
    std::vector<std::optional<bool>> answers(proposals.size());
    const auto ask_share = [&](size_t job) {
      std::vector<Case> share;
      for (size_t index = job; index < proposals.size(); index += jobs())
        share.push_back(case_of(proposals[index].draft));
      const std::vector<std::optional<bool>> own =
          in_batches && options_.batches
              ? options_.batches->still_fail(share)
              : std::vector<std::optional<bool>>{still_fails_(share.front())};
      for (size_t turn = 0; turn < own.size(); ++turn) answers[job + turn * jobs()] = own[turn];
    };
    std::vector<std::future<void>> futures(std::min(jobs(), proposals.size()));
    for (size_t job = 0; job < futures.size(); ++job)
      futures[job] =
          std::async(job == 0 ? std::launch::deferred : std::launch::async, ask_share, job);
    for (std::future<void>& future : futures) future.get();
    return answers;
  }

  // False if nothing was worth a run.
  bool step(std::initializer_list<Stage> stages, double least_gain) {
    if (stopped()) return false;
    const OfferList offered = list_offers(draft_, passes_of(stages));
    const bool in_batches = options_.batches && options_.batches->are_on();
    std::vector<Proposal> proposals = propose(offered, least_gain, in_batches);
    if (proposals.empty() || stopped()) return false;
    const std::vector<std::optional<bool>> answers = ask(proposals, in_batches);
    Proposal* best = nullptr;
    for (size_t index = 0; index < proposals.size(); ++index) {
      Proposal& proposal = proposals[index];
      const std::optional<bool> is_kept = answers[index];
      if (!is_kept) {
        proposer_.readmit(proposal.draft.test());
        continue;
      }
      ++result_.queries;
      if (!*is_kept) {
        ++losses_in_a_row_;
        evidence_.note_lost(offered, proposal.factors, proposal.chance);
        continue;
      }
      evidence_.note_kept(offered, proposal.factors);
      if (best == nullptr || proposal.gain > best->gain) best = &proposal;
    }
    if (best != nullptr) adopt(std::move(best->draft));
    return true;
  }

  const Predicate& still_fails_;
  const Options& options_;
  syntax::Frontend frontend_;
  Validator validator_;
  Proposer proposer_;
  Evidence evidence_;
  Draft draft_;
  size_t losses_in_a_row_ = 0;
  Reduction result_;
};

}  // namespace

Reduction reduce(const Case& input, const Predicate& still_fails, const Options& options) {
  if (!input.earlier.empty()) return reduce_with_earlier(input, still_fails, options);
  if (!input.is_kernel()) return reduce_api(input, still_fails, options);
  const auto search = [&](const Case& test) { return Search(test, still_fails, options).run(); };
  return has_real_size(input.run()) ? reduce_launch_first(input, still_fails, options, search)
                                    : search(input);
}

size_t count_tokens(const Case& test) {
  size_t tokens = testcase::tokenize(test.source()).size();
  for (const Case& earlier : test.earlier) tokens += count_tokens(earlier);
  return tokens;
}

}  // namespace clhunt::reducer
