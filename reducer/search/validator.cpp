#include <algorithm>

#include "oracle/oracle.hpp"
#include "oracle/parameters.hpp"
#include "reducer/search/draft.hpp"
#include "reducer/source/liveness.hpp"
#include "reducer/source/options.hpp"
#include "reducer/source/unset_reads.hpp"

namespace clhunt::reducer {
namespace {

// Where values do not matter, a long run is not worth waiting for.
constexpr uint64_t kStepsForInput = 20'000'000;
constexpr uint64_t kStepsAfterCutShortRun = 2'000'000;
constexpr uint64_t kSpareSteps = 50'000;

Standing standing_of(const oracle::Judgement& judgement) {
  switch (judgement.verdict) {
    case oracle::Verdict::Defined: return Standing::Defined;
    case oracle::Verdict::Undefined: return Standing::Undefined;
    default:
      return judgement.problem == oracle::Problem::StepLimit ? Standing::Endless
                                                             : Standing::Unknown;
  }
}

// A cut can leave a loop without its exit. This bounds the time to find that out.
uint64_t step_limit_after(const Draft& parent) {
  if (parent.is_sampled) return oracle::Limits{}.steps;
  if (parent.standing == Standing::Defined) return 2 * parent.steps + kSpareSteps;
  if (parent.standing == Standing::Endless) return kStepsAfterCutShortRun;
  return 2 * parent.steps + kStepsAfterCutShortRun;
}

// Orders the arguments as the parameters, and drops those that have none. False without a kernel.
bool fit_arguments(const Tree& tree, KernelRun& test) {
  for (const DeclId kernel : kernels_of(tree)) {
    if (tree[kernel].name != test.kernel) continue;
    oracle::bind_to_tree(tree, kernel, test);
    std::erase_if(test.expectations, [&](const Expectation& expectation) {
      return find_argument(test, expectation.name) == nullptr;
    });
    return true;
  }
  return false;
}

}  // namespace

Draft Validator::judge(Candidate candidate, std::optional<Tree> tree,
                       const oracle::Limits& limits) const {
  Draft draft{.ids = std::move(candidate.ids),
              .next_id = candidate.next_id,
              .laid_out = candidate.laid_out};
  KernelRun& test = candidate.test;
  oracle::Judgement judgement;
  if (tree) {
    judgement = oracle::judge(*tree, test, options_.capabilities, limits);
    draft.standing = standing_of(judgement);
    draft.steps = judgement.steps;
    draft.obstacle = {.reason = judgement.reason,
                      .line = judgement.file.empty() ? judgement.line : 0};
    draft.is_sampled = judgement.sample.has_value();
    test.requirements = oracle::requirements_of(*tree, test);
  }
  // Without a judgement, the input's own expectations are the only sign of a wrong result.
  if (draft.standing == Standing::Defined || !options_.must_be_defined) {
    test.expectations = judgement.expectations;
    test.printed = judgement.printed;
  }
  draft.parsed = std::make_shared<ParsedCase>(std::move(test), std::move(tree).value_or(Tree{}),
                                              std::move(judgement));
  const ParsedCase& parsed = *draft.parsed;
  draft.dead = edited_tokens(parsed, dead_code_edits(parsed));
  draft.idle = edited_tokens(parsed, options_.must_be_defined ? idle_code_edits(parsed) : Edits{});
  return draft;
}

Draft Validator::validate_input(const KernelRun& input) {
  return judge(
      first_candidate(input, false),
      frontend_.parse(input.source, input.options, options_.capabilities).tree,
      {.steps = options_.must_be_defined ? oracle::Limits{}.steps : kStepsForInput, .trace = true});
}

std::optional<Draft> Validator::validate(Candidate candidate, const Draft& parent,
                                         bool keeps_meaning) {
  std::optional<Tree> tree =
      frontend_.parse(candidate.test.source, candidate.test.options, options_.capabilities).tree;
  const bool has_kernel = tree && fit_arguments(*tree, candidate.test);
  if (parent.standing != Standing::Unparsed) {
    if (!tree || count_unportable(*tree) > count_unportable(parent.parsed->tree())) return {};
    if (!has_kernel && parent.parsed->kernel() != DeclId::None) return {};
  }
  Draft draft =
      judge(std::move(candidate), std::move(tree),
            {.steps = step_limit_after(parent), .trace = true, .may_sample = parent.is_sampled});
  if (draft.standing < parent.standing) return {};
  if (parent.standing != Standing::Unparsed && !keeps_meaning &&
      count_unset_reads(*draft.parsed) > count_unset_reads(*parent.parsed)) {
    return {};
  }
  if (options_.must_be_defined && draft.standing != Standing::Defined && !keeps_meaning) return {};
  return draft;
}

std::optional<KernelRun> Validator::preprocess(const KernelRun& test) {
  auto text = frontend_.preprocess(test.source, test.options, options_.capabilities).text;
  if (!text) return {};
  KernelRun resolved = test;
  resolved.source = std::move(*text);
  resolved.options = options_without(test.options, [](const testcase::Option& option) {
    return option.flag == "-D" || option.flag == "-U" || option.flag == "-I";
  });
  return resolved;
}

}  // namespace clhunt::reducer
