#include "reducer/reducer.hpp"

#include <algorithm>
#include <future>

#include "reducer/api/api_reducer.hpp"
#include "reducer/earlier_cases.hpp"
#include "reducer/search/evidence.hpp"
#include "reducer/search/proposer.hpp"

namespace clhunt::reducer {
namespace {

// Above this many tokens, coarse changes go first for as long as a run gains this share.
constexpr size_t kLongCase = 400;
constexpr double kLeastCoarseShare = 0.04;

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

  void shrink() {
    size_t queries_when_forgiven = result_.queries;
    size_t size_when_forgiven = draft_.size();
    while (!stopped()) {
      const double coarse_gain = kLeastCoarseShare * static_cast<double>(draft_.size());
      const bool ran = (draft_.size() > kLongCase && step({Stage::Coarse}, coarse_gain)) ||
                       step({Stage::Coarse, Stage::Fine}, options_.least_gain) ||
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

  // One for each job. Each is planned as if those before it will lose the failure.
  std::vector<Proposal> propose(const OfferList& offered, double least_gain) {
    FailureModel model = evidence_.model_for(offered);
    std::vector<Proposal> proposals;
    while (std::ssize(proposals) < std::max(options_.jobs, 1)) {
      std::optional<Proposal> proposal = proposer_.propose(draft_, offered, model, least_gain);
      if (!proposal) break;
      model.add_clue(proposal->factors);
      proposals.push_back(std::move(*proposal));
    }
    return proposals;
  }

  std::vector<bool> ask(const std::vector<Proposal>& proposals) {
    std::vector<std::future<bool>> futures;
    futures.reserve(proposals.size());
    for (const Proposal& proposal : proposals) {
      futures.push_back(std::async(futures.empty() ? std::launch::deferred : std::launch::async,
                                   [&] { return still_fails_(case_of(proposal.draft)); }));
    }
    result_.queries += proposals.size();
    std::vector<bool> answers(futures.size());
    for (size_t index = 0; index < futures.size(); ++index) answers[index] = futures[index].get();
    return answers;
  }

  // False if nothing was worth a run.
  bool step(std::initializer_list<Stage> stages, double least_gain) {
    if (stopped()) return false;
    const OfferList offered = list_offers(draft_, passes_of(stages));
    std::vector<Proposal> proposals = propose(offered, least_gain);
    if (proposals.empty() || stopped()) return false;
    const std::vector<bool> kept = ask(proposals);
    Proposal* best = nullptr;
    for (size_t index = 0; index < proposals.size(); ++index) {
      Proposal& proposal = proposals[index];
      if (!kept[index]) {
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
  Reduction result_;
};

}  // namespace

Reduction reduce(const Case& input, const Predicate& still_fails, const Options& options) {
  if (!input.earlier.empty()) return reduce_with_earlier(input, still_fails, options);
  if (!input.is_kernel()) return reduce_api(input, still_fails, options);
  return Search(input, still_fails, options).run();
}

size_t count_tokens(const Case& test) {
  size_t tokens = testcase::tokenize(test.source()).size();
  for (const Case& earlier : test.earlier) tokens += count_tokens(earlier);
  return tokens;
}

}  // namespace clhunt::reducer
