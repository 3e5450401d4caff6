#include "diagnosis/experiments/assessment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "diagnosis/experiments/reading.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::diagnosis {
namespace {

void assess_wrong_result(Reading& reading, Evidence& evidence) {
  runner::Result& result = evidence.result;
  const std::optional<runner::Mismatch> serious = first_serious_lane(reading, result);
  // A driver that announces a fatal error has more than a rounding wrong.
  if (!serious && !result.signature_tells_cause) evidence.severity = Severity::Minor;

  // What follows the runner's words, such as that message, stays.
  const runner::Mismatch& first = result.mismatches.front();
  const std::string bare =
      fmt::format("{} is {}, expected {}", first.place, first.actual, first.expected);
  if (result.title.starts_with(bare))
    result.title.replace(0, bare.size(), title_of_wrong_value(reading, serious.value_or(first)));
}

void name_symptom(const Reading& reading, std::string_view symptom, std::string& title) {
  const std::string what_is_left = with_what_is_left(reading);
  if (!what_is_left.empty() && !title.starts_with(symptom))
    title = fmt::format("{}{}: {}", symptom, what_is_left, title);
}

}  // namespace

Evidence assess(syntax::Frontend& frontend, const Case& test, runner::Result result,
                const Capabilities& device) {
  Evidence evidence{.result = std::move(result), .fingerprint = testcase::fingerprint(test)};
  if (!test.is_kernel()) return evidence;
  const KernelRun& run = test.run();
  const syntax::Parsed parsed = frontend.parse(run.source, run.options, device);
  if (!parsed.tree) return evidence;
  const syntax::Tree& tree = *parsed.tree;
  const std::vector<syntax::DeclId> kernels = syntax::kernels_of(tree);
  const auto kernel =
      std::ranges::find(kernels, run.kernel, [&](syntax::DeclId each) { return tree[each].name; });
  if (kernel == kernels.end()) return evidence;

  Reading reading{run, device, tree, *kernel};
  // A compiler may fail on another kernel of the source, and an earlier case may be to blame.
  if (kernels.size() == 1 && test.earlier.empty()) reading.call = find_single_call(tree, *kernel);
  if (reading.call) {
    evidence.call = reading.call->key;
    reading.call_trace.emplace(tree, *kernel, *reading.call, run, device);
  }

  runner::Result& failure = evidence.result;
  if (failure.outcome == Outcome::WrongResult && !failure.mismatches.empty()) {
    assess_wrong_result(reading, evidence);
  } else if (failure.outcome == Outcome::MemoryError) {
    name_symptom(reading, "stray write", failure.title);
  } else if (failure.outcome == Outcome::Hang) {
    name_symptom(reading, "hang", failure.title);
  }
  return evidence;
}

}  // namespace clhunt::diagnosis
