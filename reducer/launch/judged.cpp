#include "reducer/launch/judged.hpp"

#include "oracle/parameters.hpp"

namespace clhunt::reducer {

const syntax::Tree* CaseJudge::tree_of(const KernelRun& test) {
  if (std::pair text(test.source, test.options); parsed_text_ != text) {
    parsed_ = frontend_.parse(test.source, test.options, device_);
    parsed_text_ = std::move(text);
  }
  if (!parsed_.tree) return nullptr;
  const syntax::Tree& tree = *parsed_.tree;
  const auto is_its_kernel = [&](syntax::DeclId id) { return tree[id].name == test.kernel; };
  return std::ranges::any_of(kernels_of(tree), is_its_kernel) ? &tree : nullptr;
}

Judged CaseJudge::judge(KernelRun test, std::span<const size_t> groups) {
  oracle::Judgement judgement;
  if (const syntax::Tree* tree = tree_of(test)) {
    oracle::bind_to_tree(*tree, oracle::choose_kernel(*tree, test.kernel), test);
    judgement = oracle::judge(*tree, test, device_,
                              {.steps = step_limit, .groups = groups, .footprints = true});
    test.requirements = oracle::requirements_of(*tree, test);
  } else {
    judgement = oracle::judge_unparsed(parsed_.error, test);
  }
  test.expectations = judgement.expectations;
  test.printed = judgement.printed;
  return {std::move(test), std::move(judgement)};
}

}  // namespace clhunt::reducer
