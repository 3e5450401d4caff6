#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "diagnosis/second_opinion.hpp"
#include "diagnosis/witnesses.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/exit_mode.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct RunOptions {
  std::vector<std::string> paths;
  CaseOptions cases;
  TargetOptions target;
  AgainstOptions against;
  std::optional<uint64_t> repeat;
  std::optional<Seconds> time;
  std::optional<std::string> exit_mode;
  std::optional<std::string> outcome;
  std::optional<std::string> signature;
  bool no_oracle = false;
  bool json = false;
};

WantedFailure wanted_failure(const RunOptions& options) {
  const WantedFailure wanted{options.outcome ? parse_outcome(*options.outcome) : std::nullopt,
                             options.signature};
  if (options.outcome && !wanted.outcome)
    throw InputError("--outcome: '" + *options.outcome +
                     "' is not an outcome such as crash, hang or wrong-result");
  return wanted;
}

// A commit whose driver does not load cannot be judged.
std::optional<runner::Target> target_unless_skipped(const RunOptions& options, ExitMode mode) {
  try {
    return options.target.resolve();
  } catch (const InputError& error) {
    if (mode != ExitMode::Bisect) throw;
    print_err("clhunt: {}\n", error.what());
    return std::nullopt;
  }
}

void print_counts(const diagnosis::Prepared& prepared) {
  const auto [written, compared] = prepared.counts;
  const oracle::Judgement& judgement = prepared.judgement;
  if (!prepared.test.is_kernel()) {
    print_out("  checked the results of {} calls\n", compared);
  } else if (written == 0) {
    print_out("  compared {} values that must not change\n", compared);
  } else {
    print_out("  compared {} of {} written values{}\n", compared, written,
              compared < written && !judgement.open_because.empty()
                  ? "; open is " + judgement.open_because
                  : "");
  }
  if (const auto sample = describe_sample(judgement)) print_out("  the oracle ran {}\n", *sample);
  if (judgement.verdict == oracle::Verdict::Unknown && judgement.has_output) {
    print_out("  the kernel is not known to be defined: {}\n", diagnosis::describe(judgement));
  }
}

void print_replay(const runner::Replay& replay) {
  if (!replay.first) return print_out("  the output is what the application got\n");
  print_out("  {} of {} values are not what the application got: {} is {}, and was {}\n",
            replay.different, replay.compared, replay.first->place, replay.first->actual,
            replay.first->expected);
}

void show_run(const RunOptions& options, const std::string& name, const runner::Target& target,
              const diagnosis::Prepared& prepared, const diagnosis::Opinion& opinion,
              uint64_t runs) {
  const runner::Result& result = opinion.result;
  const bool has_compared = target.runs_kernels() && (result.outcome == Outcome::Pass ||
                                                      result.outcome == Outcome::WrongResult);
  if (options.json) {
    Json line = {
        {"case", name}, {"kernel", kernel_name(prepared.test)}, {"target", target.label()}};
    line.update(result_json(result));
    line.update({{"runs", runs},
                 {"cpu_seconds", result.cpu_seconds},
                 {"verdict", name_of(prepared.judgement.verdict)},
                 {"written", prepared.counts.written},
                 {"compared", has_compared ? prepared.counts.compared : 0},
                 {"sampled", prepared.judgement.sample.has_value()},
                 {"second_opinion", opinion.remark},
                 {"compared_with_other", opinion.compared},
                 {"printed", result.printed}});
    if (result.replay) line["same_as_got"] = result.replay->different == 0;
    return print_json(line);
  }
  print_result(name, result);
  if (has_compared && prepared.counts.compared != 0) print_counts(prepared);
  if (result.outcome == Outcome::Pass && target.launches == runner::Launches::Forbidden)
    print_out("  it was built, and not launched\n");
  if (!opinion.remark.empty()) print_out("  {}\n", opinion.remark);
  if (result.replay) print_replay(*result.replay);
  std::istringstream printed(result.outcome == Outcome::Unchecked ? result.printed : "");
  for (std::string line; std::getline(printed, line);) print_out("  printed: {}\n", line);
  if (runs > 1) print_out("  after {} runs\n", runs);
}

Exit run_cases(const RunOptions& options) {
  const ExitMode mode = parse_exit_mode(options.exit_mode.value_or("normal"));
  const WantedFailure wanted = wanted_failure(options);
  // A driver that does not load must not hide a mistake in the command.
  if (mode != ExitMode::Normal) {
    for (const std::string& path : options.paths) {
      for (const auto& file : testcase::case_files(path))
        testcase::load_cases(file, options.cases.overrides);
    }
  }
  const std::optional<runner::Target> target = target_unless_skipped(options, mode);
  if (!target) return Exit::BisectSkip;

  runner::Runner runner(*target, options.target.limits());
  const std::optional<runner::Target> against = options.against.resolve(options.target);
  diagnosis::SecondOpinion second({*target, against}, options.target.limits());
  diagnosis::Witnesses witnesses(
      *target, against ? std::span(&*against, 1) : std::span<const runner::Target>(),
      options.target.limits());
  std::vector<runner::Result> results;
  const auto run_one = [&](const std::string& name, const diagnosis::Prepared& prepared) {
    runner.limits().keeps_outputs = second.may_add_to(prepared);
    diagnosis::Reproduction seen = diagnosis::reproduce(
        runner, prepared, diagnosis::until_failure(options.repeat, options.time));
    witnesses.weigh(prepared.test, seen.result);
    const diagnosis::Opinion opinion = second.add_to(prepared, std::move(seen.result));
    show_run(options, name, *target, prepared, opinion, seen.runs);
    results.push_back(opinion.result);
  };
  const auto device = options.no_oracle ? std::nullopt : std::optional(target->device.capabilities);
  const bool all_were_read = for_each_case(options.paths, options.cases.overrides, device, run_one);
  const Exit status = exit_status(mode, wanted, results);
  if (all_were_read || (mode == ExitMode::Normal && status == Exit::Failure)) return status;
  return mode == ExitMode::Bisect ? Exit::BisectAbort : Exit::BadInput;
}

}  // namespace

void declare_run(Command& root) {
  Command command =
      root.subcommand("run", "Build and launch cases on a driver, and say how each ended",
                      "clhunt run kernel.cl --device pocl");
  const auto options = std::make_shared<RunOptions>();
  command.positional("CASE", options->paths, "Cases, plain kernels or folders of them");
  options->target.declare(command);
  options->against.declare(command, "Compare what the oracle cannot judge with this driver");
  options->cases.declare(command);
  command.option("--module FILE", options->cases.overrides.module,
                 "Build this SPIR-V binary, and take only the launch from the case");
  command.option("--repeat N", options->repeat, "Run each case up to N times, until it fails");
  command.option("--time D", options->time, "Run each case for up to this long, until it fails");
  command.option("--exit-mode MODE", options->exit_mode,
                 "bisect: exit as `git bisect run` wants; interesting: as C-Vise wants");
  command.option("--outcome NAME", options->outcome,
                 "For the exit status, count only failures of this kind");
  command.option("--signature S", options->signature,
                 "For the exit status, count only this failure");
  command.flag("--no-oracle", options->no_oracle,
               "Take the case as it is: infer and check nothing");
  declare_json(command, options->json);
  command.action([options] { return run_cases(*options); });
}

}  // namespace clhunt::tools
