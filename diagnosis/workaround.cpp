#include "diagnosis/workaround.hpp"

#include <algorithm>

#include "diagnosis/interestingness.hpp"
#include "diagnosis/tuning.hpp"
#include "diagnosis/user_file.hpp"
#include "diagnosis/workaround_search.hpp"
#include "reducer/api/api_reducer.hpp"

namespace clhunt::diagnosis {
namespace {

// The cures are whole cases: there is no source of the user's to patch.
void try_api_rewrites(const Case& test, InterestingnessTest& interesting, Workarounds& result) {
  result.outputs_compared = true;
  const uint64_t passes = std::max(passes_for_a_cure(interesting, test), kLeastPassesOfAnApiCure);
  for (reducer::ApiRewrite& rewrite : reducer::api_rewrites(test)) {
    if (interesting.passes(rewrite.test, passes)) {
      result.found.push_back({.kind = rewrite.kind,
                              .description = rewrite.description,
                              .test = std::move(rewrite.test)});
    }
    ++result.tried;
    result.driver_runs = interesting.runs();
  }
}

}  // namespace

Workarounds find_workarounds(const testcase::OriginalCase& original, const Case& test,
                             const runner::Target& target, const runner::Result& failure,
                             const MinimiseOptions& options) {
  Workarounds result;
  try {
    if (test.is_kernel()) {
      const UserFile file(original, test.run());
      result.file_name = file.name();
      if (!file.holds_source()) result.extracted_source = original.test.source();
      search_kernel_cures(file, test, target, failure, options, result);
    } else {
      InterestingnessTest interesting(target, failure, options);
      try_api_rewrites(test, interesting, result);
    }
    result.finished = true;
  } catch (const runner::Interrupted&) {
    result.finished = false;
  }
  std::ranges::stable_sort(result.found, {}, [&](const Workaround& one) {
    return std::tuple(one.test.source() == test.source(), one.changed_lines, one.patch.size());
  });
  return result;
}

}  // namespace clhunt::diagnosis
