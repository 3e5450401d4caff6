#include "diagnosis/examine.hpp"

#include <algorithm>

#include "diagnosis/macro_probe.hpp"
#include "diagnosis/outside_the_sample.hpp"
#include "diagnosis/tuning.hpp"
#include "runner/refusal.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

using runner::Result;

Result run_once(runner::Runner& runner, const Case& test, Worker worker) {
  return reproduce(runner, test, {.worker = worker}).result;
}

Result build_once(runner::Runner& runner, const Case& test, Worker worker = Worker::Confirmed) {
  return reproduce(runner, test, {.worker = worker, .only_build = true}).result;
}

Result launch_undefined(runner::Runner& runner, const Case& test) {
  runner::Limits brief = runner.limits();
  brief.timeout = std::min(brief.timeout, kUndefinedLaunchLimit);
  return runner::Runner(runner.target(), brief).run(test);
}

// Which warnings a compiler gives is its own affair.
bool builds_without_werror(runner::Runner& runner, Case test) {
  std::string lenient;
  for (const testcase::Option& option : testcase::split_options(test.run().options)) {
    if (!option.flag.starts_with("-Werror")) testcase::append_option(lenient, option.written);
  }
  const bool had_it = test.run().options.find("-Werror") != std::string::npos;
  test.run().options = lenient;
  return had_it && runner.build(test).outcome == Outcome::Pass;
}

Result judge_refused_build(runner::Runner& runner, const Prepared& prepared, const Result& built) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (judgement.problem == oracle::Problem::DoesNotBuild ||
      judgement.problem == oracle::Problem::Recursion) {
    return excused(built, Outcome::Invalid, describe(judgement));
  }
  if (prepared.is_recursive)
    return excused(built, Outcome::Invalid, "the source has recursion: " + built.title);
  if (builds_without_werror(runner, prepared.test)) {
    return excused(built, Outcome::Invalid,
                   "the build was refused for a warning, under -Werror: " + built.title);
  }
  if (prepared.portable) return built;
  return excused(
      built,
      judgement.verdict == oracle::Verdict::Undefined ? Outcome::Invalid : Outcome::Unsupported,
      "the build was refused, and the kernel is not portable OpenCL C for this device: " +
          built.title);
}

std::string why_nothing_was_compared(const Prepared& prepared) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (judgement.problem == oracle::Problem::FrontendFailed && judgement.reason.empty()) {
    return "the case has no @expect, and the oracle was not asked";
  }
  if (!judgement.has_output) return "the oracle cannot tell: " + describe(judgement);
  if (!judgement.open_because.empty())
    return "all that it writes is open, such as " + judgement.open_because;
  if (judgement.printf_calls != 0) return "what it prints may differ between devices";
  return prepared.counts.written == 0 ? "it writes and prints nothing"
                                      : "its @expect allows anything";
}

Result judge_wrong_result(runner::Runner& runner, const Prepared& prepared, Result result) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (prepared.macro_probe) {
    if (const auto macro = macro_that_differs(runner, *prepared.macro_probe)) {
      return excused(result, Outcome::Unchecked,
                     "the source depends on " + *macro +
                         ", which this driver sets otherwise than the oracle assumed");
    }
  }
  if (!prepared.states_output || judgement.verdict != oracle::Verdict::Defined) return result;
  const std::optional<bool> is_wrong = is_wrong_in_its_group(
      prepared, runner.target().device.capabilities, result.mismatches.front());
  if (is_wrong.value_or(false) && !prepared.contradicted) return result;
  Case by_the_oracle = prepared.test;
  by_the_oracle.run().expectations = judgement.expectations;
  by_the_oracle.run().printed = judgement.printed;
  Result second = run_once(runner, by_the_oracle, Worker::Confirmed);
  if (second.outcome != Outcome::Pass) return prepared.contradicted ? second : result;
  if (prepared.contradicted) return second;
  // A failure that comes and goes has not been explained by that pass.
  if (run_once(runner, prepared.test, Worker::Same).outcome != Outcome::WrongResult) return result;
  if (!judgement.is_imprecise || is_wrong.has_value()) {
    return excused(result, Outcome::Invalid,
                   "the header expects more than OpenCL promises: " + result.title);
  }
  result.title += " (by the case's @expect, which the oracle cannot confirm)";
  return result;
}

// Says who is at fault for how a run ended.
Result judge_result(runner::Runner& runner, const Prepared& prepared, Result result) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (result.outcome == Outcome::BuildError) return judge_refused_build(runner, prepared, result);
  if (result.outcome == Outcome::WrongResult)
    result = judge_wrong_result(runner, prepared, std::move(result));
  if (result.outcome == Outcome::Pass && !runner.target().only_builds()) {
    if (!runner.target().runs_kernels())
      return excused(result, Outcome::Unchecked, "the device takes the launch, and runs nothing");
    if (prepared.contradicted) {
      return excused(
          result, Outcome::Invalid,
          "the header expects other output than the kernel must give; `clhunt check` shows that");
    }
    if (prepared.counts.compared == 0)
      return excused(result, Outcome::Unchecked, why_nothing_was_compared(prepared));
  }
  if (!is_failure(result.outcome) || result.phase == Phase::Build || is_crash_in_compiler(result))
    return result;
  if (judgement.verdict == oracle::Verdict::Unknown &&
      judgement.problem != oracle::Problem::FrontendFailed) {
    result.title +=
        " (the kernel may be at fault; the oracle cannot tell: " + describe(judgement) + ")";
  } else if (judgement.sample) {
    result.title += " (the oracle has checked only a sample of the groups)";
  }
  return result;
}

// Only what the compiler does with such a case can be held against the driver.
Result examine_risky(runner::Runner& runner, const Prepared& prepared, Worker worker) {
  const oracle::Judgement& judgement = prepared.judgement;
  const auto not_the_drivers = [&](const Result& result) {
    const bool is_undefined = judgement.verdict == oracle::Verdict::Undefined;
    return excused(result, is_undefined ? Outcome::Invalid : Outcome::Unchecked,
                   (is_undefined ? "" : "the oracle cannot tell: ") + describe(judgement));
  };
  const std::optional<Result> refused = runner::refusal(prepared.test, runner.target());
  if (refused && refused->outcome == Outcome::Unsupported) return *refused;
  Result built = build_once(runner, prepared.test, worker);
  if (built.outcome != Outcome::Pass || runner.target().only_builds())
    return judge_result(runner, prepared, built);
  if (refused || !is_safe_for_undefined_kernels(runner.target())) return not_the_drivers(built);

  const Result launched = launch_undefined(runner, prepared.test);
  // The driver may know an extension that Clang does not.
  const bool is_compared =
      launched.outcome == Outcome::Pass
          ? judgement.problem == oracle::Problem::DoesNotBuild || !has_undefined_flaw(judgement)
          : launched.outcome == Outcome::WrongResult && !has_undefined_flaw(judgement);
  if (is_crash_in_compiler(launched) || launched.outcome == Outcome::Unsupported || is_compared) {
    return judge_result(runner, prepared, launched);
  }
  return not_the_drivers(launched);
}

// A kernel that has no launch, because Clang could not read it, can still crash a build.
Result examine_build_only(runner::Runner& runner, const Case& test, const Result& refused) {
  const Result built = build_once(runner, test);
  return is_failure(built.outcome) ? built : refused;
}

}  // namespace

Result excused(Result result, Outcome outcome, std::string title) {
  result.outcome = outcome;
  result.signature.clear();
  result.mismatches.clear();
  result.mismatch_count = 0;
  result.title = std::move(title);
  return result;
}

bool is_safe_for_undefined_kernels(const runner::Target& target) {
  // A real GPU may fail the trivial kernel in the same way, so the shim must be in evidence too.
  const auto is_shim = [](const std::string& setting) {
    return setting.starts_with("LD_PRELOAD=") && setting.find("drm_shim") != std::string::npos;
  };
  return target.runs_on_processor() || (target.launches == runner::Launches::RunNothing &&
                                        std::ranges::any_of(target.environment, is_shim));
}

bool has_undefined_flaw(const oracle::Judgement& judgement) {
  return std::ranges::any_of(judgement.flaws, [](const oracle::Flaw& flaw) {
    return verdict_of(flaw.problem) == oracle::Verdict::Undefined;
  });
}

bool is_risky(const Prepared& prepared) {
  return has_undefined_flaw(prepared.judgement) ||
         (prepared.is_guess && prepared.judgement.verdict != oracle::Verdict::Defined);
}

Result examine(runner::Runner& runner, const Prepared& prepared, Worker worker) {
  if (!prepared.test.is_kernel()) return run_once(runner, prepared.test, worker);
  if (prepared.exceeded_limit)
    return runner::refused(Outcome::Unsupported, *prepared.exceeded_limit);
  if (is_risky(prepared)) return examine_risky(runner, prepared, worker);
  Result result = run_once(runner, prepared.test, worker);
  if (result.outcome == Outcome::Invalid &&
      (prepared.judgement.problem == oracle::Problem::FrontendFailed ||
       !prepared.test.run().module.empty())) {
    result = examine_build_only(runner, prepared.test, result);
  }
  return judge_result(runner, prepared, std::move(result));
}

}  // namespace clhunt::diagnosis
