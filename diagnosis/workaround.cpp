#include "diagnosis/workaround.hpp"

#include <algorithm>
#include <future>

#include "diagnosis/prober.hpp"
#include "diagnosis/user_file.hpp"
#include "reducer/api/api_reducer.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "testcase/api/text.hpp"

namespace clhunt::diagnosis {
namespace {

// More of one kind would only be longer ways to the same end.
constexpr ptrdiff_t kMostOfOneKind = 3;
constexpr int kLeastPassesOfAnApiCure = 6;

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
int passes_needed(Prober& prober, const Case& test, const runner::Result& failure) {
  const int sure = failure.outcome == Outcome::Hang ? 1 : 4;
  if (prober.measure(test, {.short_limit = true}, sure, sure).rate() == 1) return 2;
  return 3 * attempts_for(prober.measure(test, {.fresh_worker = true}, 5, 40).rate());
}

// Tries the batch side by side, and empties it.
void keep_cures(std::vector<Workaround>& batch, Prober& prober, int passes, Workarounds& result) {
  std::vector<std::future<bool>> cured;
  cured.reserve(batch.size());
  for (const Workaround& candidate : batch) {
    cured.push_back(std::async(cured.empty() ? std::launch::deferred : std::launch::async,
                               [&] { return prober.passes(candidate.test, passes); }));
  }
  for (size_t index = 0; index < batch.size(); ++index) {
    if (cured[index].get()) result.found.push_back(std::move(batch[index]));
    ++result.tried;
  }
  batch.clear();
}

// The cures are whole cases: there is no source of the user's to patch.
Workarounds find_api_workarounds(const Case& test, Prober& prober, const runner::Result& failure) {
  Workarounds result{.outputs_compared = true};
  try {
    // A rewrite can make a race rarer without curing it.
    const int passes = std::max(passes_needed(prober, test, failure), kLeastPassesOfAnApiCure);
    for (reducer::ApiRewrite& rewrite : reducer::api_rewrites(test)) {
      std::vector<Workaround> batch = {{.kind = rewrite.kind,
                                        .description = rewrite.description,
                                        .test = std::move(rewrite.test)}};
      keep_cures(batch, prober, passes, result);
    }
    result.finished = true;
  } catch (const runner::Interrupted&) {
    result.finished = false;
  }
  result.driver_runs = prober.runs();
  return result;
}

}  // namespace

Workarounds find_workarounds(const testcase::OriginalCase& original, const Case& test,
                             const runner::Target& target, const runner::Result& failure,
                             const MinimiseOptions& options) {
  if (api::is_api_case(test)) {
    Prober prober(target, failure, options);
    return find_api_workarounds(test, prober, failure);
  }
  syntax::Frontend frontend;
  reducer::Rewriter rewriter(frontend, test, capabilities_for(target, failure));
  const UserFile file(original, test);
  Workarounds result{.file_name = file.name(), .outputs_compared = rewriter.is_defined()};
  if (!file.holds_source()) result.extracted_source = original.test.source;
  Prober prober(target, failure, options);
  try {
    const int passes = passes_needed(prober, test, failure);
    std::vector<Workaround> batch;
    for (const auto& [rewrite, patch] : smallest_first(rewriter.list(), file)) {
      if (options.limits.should_stop()) throw runner::Interrupted();
      if (std::ranges::count(result.found, rewrite.kind, &Workaround::kind) >= kMostOfOneKind)
        continue;
      if (std::optional<Case> rewritten = rewriter.apply(rewrite)) {
        batch.push_back({std::string(rewrite.kind), rewrite.description, patch.text, patch.lines,
                         std::move(*rewritten)});
      }
      if (std::ssize(batch) >= options.jobs) keep_cures(batch, prober, passes, result);
    }
    keep_cures(batch, prober, passes, result);
    result.finished = true;
  } catch (const runner::Interrupted&) {
    result.finished = false;
  }
  std::ranges::stable_partition(
      result.found, [&](const Workaround& one) { return one.test.source != test.source; });
  result.driver_runs = prober.runs();
  return result;
}

}  // namespace clhunt::diagnosis
