#include "reducer/rewrites/rewriter.hpp"

#include <algorithm>
#include <random>

#include "oracle/oracle.hpp"

namespace clhunt::reducer {
namespace {

bool lies_within(const Allowed& inner, const Allowed& outer, Scalar scalar) {
  using enum Allowed::Kind;
  if (outer.kind == Anything || inner == outer) return true;
  if (inner.kind == Anything || (inner.kind != Range && outer.kind == Range)) return false;
  return inner.kind == Nan ||
         (admits(outer, scalar, inner.low) && admits(outer, scalar, inner.high));
}

bool gives_same_output(const KernelRun& test, const oracle::Judgement& before,
                       const oracle::Judgement& after) {
  const auto is_within = [&](const Expectation& old_one, const Expectation& new_one) {
    const Elements& layout = *memory_of(*find_argument(test, old_one.name));
    for (size_t lane = 0; lane < layout.lane_count(); ++lane) {
      if (!lies_within(new_one.lane(lane), old_one.lane(lane), layout.type.scalar)) return false;
    }
    return old_one.name == new_one.name;
  };
  return after.verdict == oracle::Verdict::Defined && before.printed == after.printed &&
         std::ranges::equal(before.expectations, after.expectations, is_within);
}

// Draws the kind first, so that a kind with many places does not crowd out the others.
Rewrite take_one(Rewrites& rewrites, std::mt19937_64& random) {
  std::vector<std::string_view> kinds;
  for (const Rewrite& rewrite : rewrites) {
    if (kinds.empty() || kinds.back() != rewrite.kind) kinds.push_back(rewrite.kind);
  }
  const std::string_view kind = kinds[random() % kinds.size()];
  const auto count = static_cast<uint64_t>(std::ranges::count(rewrites, kind, &Rewrite::kind));
  const auto chosen =
      std::ranges::find(rewrites, kind, &Rewrite::kind) + static_cast<ptrdiff_t>(random() % count);
  Rewrite rewrite = std::move(*chosen);
  rewrites.erase(chosen);
  return rewrite;
}

}  // namespace

Rewriter::Rewriter(syntax::Frontend& frontend, const KernelRun& test, Capabilities device)
    : frontend_(frontend), device_(std::move(device)) {
  std::optional<Tree> tree = frontend_.parse(test.source, test.options, device_).tree;
  if (tree) judgement_ = oracle::judge(*tree, test, device_, {.trace = true});
  parsed_ = std::make_unique<ParsedCase>(test, std::move(tree).value_or(Tree{}), judgement_);
}

std::optional<KernelRun> Rewriter::apply(const Rewrite& rewrite) {
  KernelRun test = parsed_->test();
  test.source = apply_edits(test.source, rewrite.edits);
  test.options = rewrite.options.value_or(test.options);
  if (test == parsed_->test()) return {};
  const std::optional<Tree> tree = frontend_.parse(test.source, test.options, device_).tree;
  if (!tree) return rewrite.edits.empty() ? std::optional(test) : std::nullopt;
  if (!tree->doubts.empty() && parsed_->tree().doubts.empty()) return {};
  constexpr uint64_t kSpareSteps = 1'000'000;
  const bool is_endless = judgement_.problem == oracle::Problem::StepLimit;
  oracle::Judgement after = oracle::judge(
      *tree, test, device_, {.steps = (is_endless ? 0 : 16 * judgement_.steps) + kSpareSteps});
  if (!is_defined()) {
    const bool is_worse =
        after.verdict == oracle::Verdict::Undefined && after.problem != judgement_.problem;
    return is_worse ? std::nullopt : std::optional(test);
  }
  if (!gives_same_output(test, judgement_, after)) return {};
  // The original's, which are no narrower: those are what its user counts on.
  test.expectations = judgement_.expectations;
  test.printed = judgement_.printed;
  test.requirements = oracle::requirements_of(*tree, test);
  return test;
}

std::optional<KernelRun> mutate(syntax::Frontend& frontend, const KernelRun& test, uint64_t seed,
                                const Capabilities& device) {
  constexpr int kAttempts = 8;
  std::mt19937_64 random(seed);
  std::optional<KernelRun> mutant;
  for (uint64_t left = 1 + random() % 3; left > 0; --left) {
    Rewriter rewriter(frontend, mutant.value_or(test), device);
    if (!rewriter.is_defined()) break;
    Rewrites rewrites = rewriter.list();
    for (int attempt = 0; attempt < kAttempts && !rewrites.empty(); ++attempt) {
      if (std::optional<KernelRun> next = rewriter.apply(take_one(rewrites, random))) {
        mutant = std::move(next);
        break;
      }
    }
  }
  return mutant;
}

}  // namespace clhunt::reducer
