#include "diagnosis/explanation.hpp"

#include <fmt/core.h>

#include "diagnosis/experiments/assessment.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "diagnosis/tuning.hpp"
#include "diagnosis/witnesses.hpp"
#include "testcase/api/text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/files.hpp"
#include "testcase/result_file.hpp"
#include "testcase/spirv.hpp"

namespace clhunt::diagnosis {
namespace {

// `examine` holds a driver to the oracle's output where the header's own is wrong.
Case as_examined(const Prepared& prepared) {
  Case test = prepared.test;
  if (prepared.contradicted) {
    test.run().expectations = prepared.judgement.expectations;
    test.run().printed = prepared.judgement.printed;
  }
  return test;
}

FailureRate rate_of_failure(runner::Runner& runner, const Prepared& prepared,
                            const Reproduction& first) {
  FailureRate rate{1, static_cast<uint32_t>(first.runs)};
  // Each further hang would cost the whole time limit.
  if (first.result.outcome == Outcome::Hang) return rate;
  const Reproduction more = reproduce(runner, prepared,
                                      {.most_runs = kMostRunsForARate,
                                       .enough_failures = kFailuresForARate - 1,
                                       .worker = Worker::Same,
                                       .counts = [&](const runner::Result& each) {
                                         return shows_same_symptom(each, first.result);
                                       }});
  rate.failures += static_cast<uint32_t>(more.failures);
  rate.runs += static_cast<uint32_t>(more.runs);
  return rate;
}

}  // namespace

std::vector<std::string> Explanation::answered(Answer answer) const {
  std::vector<std::string> names;
  for (const Observed& seen : evidence.answers) {
    if (seen.answer == answer) names.push_back(seen.experiment.name);
  }
  return names;
}

Explanation explain(Lab& lab, const Prepared& prepared, uint64_t most_runs) {
  testcase::require_source(prepared.test, "explained");
  const Reproduction first = reproduce(lab.runner_with({}), prepared, until_failure(most_runs));
  Explanation explanation{
      {as_examined(prepared)}, {first.result}, {0, static_cast<uint32_t>(first.runs)}};
  if (!explanation.has_failed()) return explanation;

  runner::Result result = first.result;
  Witnesses(lab.target(), {}, lab.limits()).weigh(explanation.subject.test, result);
  explanation.evidence =
      assess(lab.frontend(), explanation.subject.test, result, lab.target().device.capabilities);
  explanation.rate = rate_of_failure(lab.runner_with({}), prepared, first);
  const auto [failures, runs] = explanation.rate;
  if (first.result.phase == Phase::Init || (failures == 1 && runs > kMostRunsForARate))
    return explanation;
  // The rate comes from few runs, so allow for the true one being half of it.
  const double rate = explanation.is_flaky() ? 0.5 * failures / runs : 1;
  Inquiry{lab, explanation.subject, explanation.evidence, rate}.ask_everything();
  return explanation;
}

SavedExplanation save_explanation(Lab& lab, const Explanation& explanation,
                                  const std::filesystem::path& folder) {
  Case test = explanation.subject.test;
  SavedExplanation saved;
  std::filesystem::path dumps;
  for (int number = 0;
       number == 0 || testcase::is_taken(saved.case_file) || testcase::is_taken(dumps); ++number) {
    const std::string suffix = number == 0 ? "" : fmt::format(".{}", number);
    saved.case_file = folder / fmt::format("case{}{}", suffix, api::extension_of(test));
    dumps = folder / ("dumps" + suffix);
  }
  set_note(test, "title", lab.target().driver + ": " + explanation.evidence.result.title);
  note_evidence(test, explanation.evidence, Title::KeepPresent, lab.target().label());
  testcase::create_folder(folder);
  testcase::save_case(saved.case_file, test);
  const Reach reach =
      explanation.evidence.result.phase > Phase::Build ? Reach::Launch : Reach::Build;
  saved.dumps = keep_dumps(lab, explanation.subject, dumps, reach);
  return saved;
}

}  // namespace clhunt::diagnosis
