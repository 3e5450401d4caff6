#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "campaign/campaign.hpp"
#include "campaign/report/html_report.hpp"
#include "campaign/store/store.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/findings_output.hpp"
#include "tools/clhunt/shared/generator_options.hpp"
#include "tools/clhunt/shared/live_view.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct FuzzOptions {
  TargetOptions target;
  GeneratorOptions generator;
  JobsOption jobs;
  std::string out;
  std::optional<Seconds> time;
  std::optional<uint64_t> count;
  std::optional<std::string> corpus;
  std::optional<std::string> mutate;
  std::optional<std::string> build_options;
  std::optional<std::string> shard;
  bool no_reduce = false;
  bool no_steer = false;
  bool no_feedback = false;
  bool no_coverage = false;
  bool json = false;
};

// Shards may be numbered from 0 or from 1: N/N is 0/N.
campaign::Shard parse_shard(const std::string& text) {
  campaign::Shard shard;
  char slash = 0;
  std::istringstream words(text);
  const bool parsed = text.find_first_not_of("0123456789/") == std::string::npos &&
                      words >> shard.index >> slash >> shard.count && words.eof();
  if (!parsed || shard.count == 0 || shard.index > shard.count)
    throw InputError("--shard takes I/N with I at most N, such as 2/8, not '" + text + "'");
  return shard;
}

std::vector<std::string> limits_as_options(const TargetOptions& target) {
  std::vector<std::string> words;
  if (target.timeout) words = {"--timeout", fmt::format("{:g}s", target.timeout->count())};
  if (target.memory_mebibytes)
    words.insert(words.end(), {"--memory", std::to_string(*target.memory_mebibytes)});
  if (target.no_guards) words.emplace_back("--no-guards");
  return words;
}

campaign::Plan plan_from(const FuzzOptions& options) {
  campaign::Plan plan{
      .folder = options.out,
      .time = options.time,
      .tests = options.count,
      .jobs = options.jobs.count(),
      .seed = options.generator.seed,
      .shard = parse_shard(options.shard.value_or("0/1")),
      .kernels = options.generator.request(),
      .api = options.generator.api_profile(),
      .some_api = !options.generator.mode && !options.generator.profile && !options.mutate,
      .mutate = options.mutate,
      .overrides = {.options = options.build_options},
      .corpus = options.corpus,
      .reduce = !options.no_reduce,
      .steer = !options.no_steer,
      .coverage = !options.no_coverage,
      .feedback = !options.no_feedback,
      .limits = options.target.limits(),
      .limit_options = limits_as_options(options.target)};
  // A mutant could leave the profile, or bring in a feature that is to stay out.
  plan.mutates =
      plan.mutate || (!plan.api && !plan.kernels.profile && plan.kernels.without.empty());
  if (options.build_options && !plan.mutate)
    throw InputError("--options is for the kernels of --mutate");
  if (plan.api && plan.mutate) throw InputError("--mutate is for kernels, not for --mode api");
  plan.targets = runner::resolve_targets(options.target.request);
  return plan;
}

Exit fuzz(const FuzzOptions& options) {
  campaign::html_report_path(options.out);  // a refusal comes now, and not in the morning
  {
    LiveView view;
    campaign::run_campaign(plan_from(options),
                           {[&](const campaign::Progress& progress) { view.show(progress); },
                            [&](const std::string& news) { view.announce(news); }});
  }
  const campaign::Records records = campaign::read_records(options.out);
  report_findings(records, options.out, options.json);
  return std::ranges::any_of(records.findings, &campaign::Finding::is_open) ? Exit::Failure
                                                                            : Exit::Done;
}

}  // namespace

void declare_fuzz(Command& root) {
  Command command = root.subcommand("fuzz", "Hunt for driver bugs; the same command resumes",
                                    "clhunt fuzz --device rusticl --time 8h --out hunt");
  const auto options = std::make_shared<FuzzOptions>();
  command.required_option("--out DIR", options->out, "The campaign's folder");
  command.option("--time D", options->time,
                 "Stop after this long, such as 20m or 8h (default: at Ctrl-C)");
  command.option("--count N", options->count, "Stop once the folder has N tests on record");
  options->jobs.declare(command);
  options->target.declare(command);
  options->generator.declare(command);
  command.option("--corpus DIR", options->corpus,
                 "Mark this corpus's bugs as known, and add the new ones to it");
  command.option("--mutate DIR", options->mutate,
                 "Run the kernels in DIR as they are, and then mostly mutants of them");
  command.option("--options TEXT", options->build_options,
                 "Build options for the kernels of --mutate");
  command.option("--shard I/N", options->shard, "Take only this share of the seeds");
  command.flag("--no-reduce", options->no_reduce, "Leave findings as they were generated");
  command.flag("--no-steer", options->no_steer,
               "Run every kernel, even those likely to meet a known bug");
  command.flag("--no-feedback", options->no_feedback,
               "Count the driver's blocks, but do not let them choose what is mutated");
  command.flag("--no-coverage", options->no_coverage,
               "Put no breakpoints into the driver, and count no blocks");
  declare_json(command, options->json);
  command.action([options] { return fuzz(*options); });
}

}  // namespace clhunt::tools
