#include "campaign/examine/examine.hpp"

#include <algorithm>

#include "corpus/api/text.hpp"
#include "corpus/options.hpp"
#include "runner/fitness.hpp"

namespace clhunt::campaign {
namespace {

using runner::Result;

// An undefined kernel may well hang, and is only launched to see whether the compiler survives.
constexpr runner::Seconds kUndefinedLaunchLimit{3};

Result as_invalid(Result result, const Prepared& prepared) {
  result.outcome = Outcome::Invalid;
  result.signature.clear();
  result.mismatches.clear();
  result.mismatch_count = 0;
  result.title = describe(prepared.judgement);
  if (prepared.inferred) result.title += ", with the inferred launch";
  return result;
}

Result confirmed_run(runner::Runner& runner, const Case& test) {
  const Result result = runner.run(test);
  return is_failure(result.outcome) && !result.fresh_worker ? runner.run_fresh(test) : result;
}

Result confirmed_build(runner::Runner& runner, const Case& test) {
  Result result = runner.build(test);
  if (!is_failure(result.outcome) || result.fresh_worker) return result;
  runner.retire_worker();
  return runner.build(test);
}

// On a GPU, stray accesses could harm other programs.
bool is_safe_for_undefined_kernels(const runner::Target& target) {
  return target.device.is_cpu || target.device.name.starts_with("llvmpipe");
}

Result launch_undefined(runner::Runner& runner, const Case& test) {
  runner::Limits brief = runner.limits();
  brief.timeout = std::min(brief.timeout, kUndefinedLaunchLimit);
  return runner::Runner(runner.target(), brief).run(test);
}

Result examine_undefined(runner::Runner& runner, const Prepared& prepared) {
  const std::optional<Result> refused = runner::refusal(prepared.test, runner.target());
  if (refused && refused->outcome == Outcome::Unsupported) return *refused;
  const bool rejected_by_clang = prepared.judgement.problem == oracle::Problem::DoesNotBuild;
  Result built = confirmed_build(runner, prepared.test);
  if (built.outcome == Outcome::BuildError && (rejected_by_clang || !prepared.portable))
    return as_invalid(built, prepared);
  if (built.outcome != Outcome::Pass || runner.target().only_builds()) return built;
  if (refused || !is_safe_for_undefined_kernels(runner.target()))
    return as_invalid(built, prepared);

  Result launched = launch_undefined(runner, prepared.test);
  // The driver may know an extension that Clang does not.
  if (is_crash_in_compiler(launched) || (rejected_by_clang && launched.outcome == Outcome::Pass))
    return launched;
  return as_invalid(launched, prepared);
}

// A kernel that has no launch, because Clang could not read it, can still crash a build.
Result examine_build_only(runner::Runner& runner, const Case& test, const Result& refused) {
  const Result built = confirmed_build(runner, test);
  return is_failure(built.outcome) ? built : refused;
}

}  // namespace

Result examine(runner::Runner& runner, const Prepared& prepared) {
  if (api::is_api_case(prepared.test)) return confirmed_run(runner, prepared.test);
  const oracle::Judgement& judgement = prepared.judgement;
  if (judgement.verdict == oracle::Verdict::Undefined) return examine_undefined(runner, prepared);

  Result result = confirmed_run(runner, prepared.test);
  if (result.outcome == Outcome::Invalid && judgement.problem == oracle::Problem::FrontendFailed) {
    result = examine_build_only(runner, prepared.test, result);
  }
  if (result.outcome == Outcome::BuildError && !prepared.portable) {
    result.outcome = Outcome::Unsupported;
    result.signature.clear();
    result.title = "the kernel is not portable OpenCL C for this device: " + result.title;
  }
  if (result.outcome == Outcome::WrongResult && prepared.contradicted) {
    result.title += " (by the case's @expect, which the oracle contradicts)";
  }
  const bool unproven = judgement.verdict == oracle::Verdict::Unknown &&
                        judgement.problem != oracle::Problem::FrontendFailed;
  if (unproven && is_failure(result.outcome) && result.phase != Phase::Build &&
      !is_crash_in_compiler(result)) {
    result.title +=
        " (the kernel may be at fault; the oracle cannot tell: " + describe(judgement) + ")";
  }
  return result;
}

std::optional<Outcome> outcome_unoptimised(runner::Runner& runner, Prepared prepared) {
  const auto* compiler = std::get_if<runner::OfflineCompiler>(&runner.target().backend);
  const bool takes_options =
      compiler == nullptr || compiler->command.find("{options}") != std::string::npos;
  if (!takes_options || api::is_api_case(prepared.test)) return std::nullopt;
  if (prepared.test.options.find(corpus::kOptimiserOff) == std::string::npos)
    corpus::append_option(prepared.test.options, corpus::kOptimiserOff);
  return examine(runner, prepared).outcome;
}

}  // namespace clhunt::campaign
