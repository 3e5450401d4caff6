#include "diagnosis/outside_the_sample.hpp"

#include "oracle/group_search.hpp"
#include "oracle/local_sizes.hpp"
#include "oracle/parameters.hpp"

namespace clhunt::diagnosis {

std::optional<bool> is_wrong_in_its_group(const Prepared& prepared, const Capabilities& device,
                                          const runner::Mismatch& mismatch) {
  if (!prepared.judgement.sample || mismatch.argument.empty()) return std::nullopt;
  syntax::Frontend frontend;
  const ParsedSource source = parse_source(frontend, prepared.test, device);
  if (!source.parsed.tree) return std::nullopt;
  const syntax::Tree& tree = *source.parsed.tree;
  const KernelRun& test = prepared.test.run();
  // One group's output would hold for one local size only.
  if (test.launch.has_null_local() &&
      oracle::sees_its_group(tree, oracle::choose_kernel(tree, test.kernel)))
    return std::nullopt;
  const std::optional<size_t> group =
      oracle::find_writing_group(tree, test, source.assumed, mismatch.argument, mismatch.lane);
  if (!group) return std::nullopt;
  const oracle::Judgement judgement =
      oracle::judge(tree, test, source.assumed, {.groups = {&*group, 1}});
  const auto expected =
      std::ranges::find(judgement.expectations, mismatch.argument, &Expectation::name);
  if (judgement.verdict != oracle::Verdict::Defined || expected == judgement.expectations.end())
    return std::nullopt;
  const Allowed allowed = expected->lane(mismatch.lane);
  if (allowed.kind == Allowed::Kind::Anything) return std::nullopt;
  return !admits(allowed, mismatch.scalar, mismatch.actual_bits);
}

}  // namespace clhunt::diagnosis
