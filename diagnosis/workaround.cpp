#include "diagnosis/workaround.hpp"

#include <algorithm>
#include <future>

#include "diagnosis/interestingness.hpp"
#include "diagnosis/tuning.hpp"
#include "diagnosis/user_file.hpp"
#include "reducer/api/api_reducer.hpp"
#include "reducer/rewrites/rewriter.hpp"

namespace clhunt::diagnosis {
namespace {

struct Attempt {
  reducer::Rewrite rewrite;
  reducer::Patch patch;
};

std::vector<Attempt> smallest_first(reducer::Rewrites rewrites, const UserFile& file) {
  std::vector<Attempt> attempts;
  for (reducer::Rewrite& rewrite : rewrites) {
    if (auto patch = file.patch_for(rewrite))
      attempts.push_back({std::move(rewrite), std::move(*patch)});
  }
  std::ranges::stable_sort(attempts, {}, [](const Attempt& attempt) {
    return std::pair(attempt.patch.lines, attempt.patch.text.size());
  });
  return attempts;
}

// A rare failure can miss a few runs by chance, so a cure must pass many more than that.
uint64_t passes_needed(InterestingnessTest& interesting, const Case& test) {
  const Query sure{Worker::Same, true, kFailuresForARate, kFailuresForARate};
  if (interesting.ask(test, sure).rate() == 1) return 2;
  return 3 * attempts_for(interesting.measure_rate(test).rate());
}

// Tries the batch side by side, and empties it.
void keep_cures(std::vector<Workaround>& batch, InterestingnessTest& interesting, uint64_t passes,
                Workarounds& result) {
  std::vector<std::future<bool>> cured;
  cured.reserve(batch.size());
  for (const Workaround& candidate : batch) {
    cured.push_back(std::async(cured.empty() ? std::launch::deferred : std::launch::async,
                               [&] { return interesting.passes(candidate.test, passes); }));
  }
  for (size_t index = 0; index < batch.size(); ++index) {
    if (cured[index].get()) result.found.push_back(std::move(batch[index]));
    ++result.tried;
  }
  batch.clear();
}

// The cures are whole cases: there is no source of the user's to patch.
void try_api_rewrites(const Case& test, InterestingnessTest& interesting, Workarounds& result) {
  result.outputs_compared = true;
  const uint64_t passes = std::max(passes_needed(interesting, test), kLeastPassesOfAnApiCure);
  for (reducer::ApiRewrite& rewrite : reducer::api_rewrites(test)) {
    if (interesting.passes(rewrite.test, passes)) {
      result.found.push_back({.kind = rewrite.kind,
                              .description = rewrite.description,
                              .test = std::move(rewrite.test)});
    }
    ++result.tried;
  }
}

void try_kernel_rewrites(const UserFile& file, const Case& test, const Capabilities& device,
                         const MinimiseOptions& options, InterestingnessTest& interesting,
                         Workarounds& result) {
  syntax::Frontend frontend;
  reducer::Rewriter rewriter(frontend, test.run(), device);
  result.outputs_compared = rewriter.is_defined();
  const uint64_t passes = passes_needed(interesting, test);
  std::vector<Workaround> batch;
  for (const auto& [rewrite, patch] : smallest_first(rewriter.list(), file)) {
    if (options.limits.should_stop()) throw runner::Interrupted();
    if (std::ranges::count(result.found, rewrite.kind, &Workaround::kind) >= kMostCuresOfOneKind)
      continue;
    if (std::optional<KernelRun> rewritten = rewriter.apply(rewrite)) {
      batch.push_back(
          {std::string(rewrite.kind), rewrite.description, patch.text, patch.lines, test});
      batch.back().test.run() = std::move(*rewritten);
      batch.back().test.recorded.clear();
    }
    if (std::ssize(batch) >= options.jobs) keep_cures(batch, interesting, passes, result);
  }
  keep_cures(batch, interesting, passes, result);
}

}  // namespace

Workarounds find_workarounds(const testcase::OriginalCase& original, const Case& test,
                             const runner::Target& target, const runner::Result& failure,
                             const MinimiseOptions& options) {
  Workarounds result;
  InterestingnessTest interesting(target, failure, options);
  try {
    if (test.is_kernel()) {
      const UserFile file(original, test.run());
      result.file_name = file.name();
      if (!file.holds_source()) result.extracted_source = original.test.source();
      try_kernel_rewrites(file, test, capabilities_for(target, failure), options, interesting,
                          result);
    } else {
      try_api_rewrites(test, interesting, result);
    }
    result.finished = true;
  } catch (const runner::Interrupted&) {
    result.finished = false;
  }
  std::ranges::stable_partition(
      result.found, [&](const Workaround& one) { return one.test.source() != test.source(); });
  result.driver_runs = interesting.runs();
  return result;
}

}  // namespace clhunt::diagnosis
