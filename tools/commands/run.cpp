#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "campaign/examine/soak.hpp"
#include "corpus/input_error.hpp"
#include "tools/commands/commands.hpp"
#include "tools/exit_mode.hpp"
#include "tools/output.hpp"
#include "tools/preparation.hpp"
#include "tools/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct RunOptions {
  std::vector<std::string> paths;
  CaseOptions cases;
  TargetOptions target;
  campaign::Soak soak;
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
    fmt::print(stderr, "clhunt: {}\n", error.what());
    return std::nullopt;
  }
}

void show_run(const RunOptions& options, const std::string& name, const runner::Target& target,
              const campaign::Soaked& soaked) {
  if (options.json) {
    Json line = {{"case", name}, {"target", target.label()}};
    line.update(result_json(soaked.result));
    line["runs"] = soaked.runs;
    line["cpu_seconds"] = soaked.result.cpu_seconds;
    print_json(line);
    return;
  }
  print_result(name, soaked.result);
  if (soaked.runs > 1) fmt::print("  after {} runs\n", soaked.runs);
}

Exit run_cases(const RunOptions& options) {
  const ExitMode mode = parse_exit_mode(options.exit_mode.value_or("normal"));
  const WantedFailure wanted = wanted_failure(options);
  const std::vector<corpus::NamedCase> cases = options.cases.load(options.paths);
  const std::optional<runner::Target> target = target_unless_skipped(options, mode);
  if (!target) return Exit::BisectSkip;

  oracle::Frontend frontend;
  runner::Runner runner(*target, options.target.limits());
  std::vector<runner::Result> results;
  for (const corpus::NamedCase& named : cases) {
    const campaign::Prepared prepared =
        options.no_oracle ? campaign::unjudged(named.test)
                          : prepare_and_show(frontend, named, target->device.capabilities);
    const campaign::Soaked soaked = campaign::soak(runner, prepared, options.soak);
    show_run(options, named.name, *target, soaked);
    results.push_back(soaked.result);
  }
  return exit_status(mode, wanted, results);
}

}  // namespace

void declare_run(Command& root) {
  Command command =
      root.subcommand("run", "Build and launch cases on a driver, and say how each ended",
                      "clhunt run kernel.cl --device pocl");
  const auto options = std::make_shared<RunOptions>();
  command.positional("CASE", options->paths, "Cases or plain kernels");
  options->target.declare(command);
  options->cases.declare(command);
  command.option("--repeat N", options->soak.most_runs,
                 "Run each case up to N times, until it fails");
  command.option("--time D", options->soak.longest,
                 "Run each case for up to this long, until it fails");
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
