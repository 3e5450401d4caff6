#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "campaign/minimise/script.hpp"
#include "corpus/api/text.hpp"
#include "corpus/files.hpp"
#include "corpus/input_error.hpp"
#include "reducer/reducer.hpp"
#include "tools/commands/commands.hpp"
#include "tools/failing_case.hpp"
#include "tools/output.hpp"

namespace clhunt::tools {
namespace {

struct ReduceOptions {
  FailingCaseOptions input;
  std::optional<std::string> out;
  std::optional<std::string> script;
  bool loose = false;
  bool json = false;
};

std::filesystem::path reduced_path(const ReduceOptions& options) {
  const std::filesystem::path input = options.input.path;
  const std::string suffix = input.extension() == ".clapi" ? ".reduced.clapi" : ".reduced.cl";
  std::filesystem::path out = options.out.value_or(input.stem().string() + suffix);
  std::error_code either_is_missing;
  if (std::filesystem::equivalent(input, out, either_is_missing)) {
    throw InputError("--out: " + out.string() + " is the input, which is never overwritten");
  }
  return out;
}

campaign::MinimiseOptions saving_to(const std::filesystem::path& out,
                                    const ReduceOptions& options) {
  campaign::MinimiseOptions minimise = options.input.minimise_options();
  minimise.matching = options.loose ? campaign::Matching::Loose : campaign::Matching::Strict;
  minimise.on_best = [out, shown = size_t{0}](const Case& test) mutable {
    corpus::write_file(out, campaign::file_text(test));
    const size_t tokens = reducer::count_tokens(test);
    if (std::exchange(shown, tokens) != tokens) fmt::print(stderr, "{} tokens\n", tokens);
  };
  minimise.on_other_failure = [out](const Case& test, const runner::Result& result) {
    const auto path =
        std::filesystem::path(out).replace_extension(result.signature + api::extension_of(test));
    corpus::write_file(path, campaign::file_text(test));
    fmt::print(stderr, "another failure, saved as {}: {}\n", path.string(), result.title);
  };
  return minimise;
}

std::optional<campaign::Minimised> reduce_on_target(const ReduceOptions& options,
                                                    const std::filesystem::path& out) {
  const campaign::MinimiseOptions minimise = saving_to(out, options);
  const std::optional<FailingCase> failing = options.input.reproduce();
  if (!failing) return {};
  minimise.on_best(failing->test);
  return campaign::minimise(failing->test, failing->target, failing->failure, minimise);
}

std::optional<campaign::Minimised> reduce_by_script(const ReduceOptions& options,
                                                    const std::filesystem::path& out) {
  const FailingCaseOptions& input = options.input;
  if (!input.target.request.names_none())
    throw InputError("--test runs the driver itself, so it takes no target");
  campaign::ScriptTest test{*options.script, input.path};
  test.timeout = input.target.timeout.value_or(test.timeout);
  Case start = {.source = corpus::read_file(input.path)};
  try {
    oracle::Frontend frontend;
    start =
        prepare_and_show(frontend, input.cases.load_one(input.path), generic_capabilities()).test;
  } catch (const InputError& error) {
    fmt::print(stderr, "{}\nreducing the file as plain text\n", error.what());
  }
  auto reduced = campaign::minimise_with_script(start, test, saving_to(out, options));
  if (!reduced) fmt::print(stderr, "{}: the test does not find it interesting\n", input.path);
  return reduced;
}

void show_reduced(const ReduceOptions& options, const campaign::Minimised& reduced,
                  const std::filesystem::path& out, Seconds taken) {
  if (options.json) {
    Json line = result_json(reduced.result);
    if (options.script) line["outcome"] = "interesting";
    line.update({{"tokens_before", reduced.tokens_before},
                 {"tokens_after", reduced.tokens_after},
                 {"queries", reduced.driver_runs},
                 {"seconds", taken.count()},
                 {"output", out.string()},
                 {"reproduction_rate", reduced.reproduction_rate},
                 {"confirmed", reduced.confirmed},
                 {"finished", reduced.finished}});
    print_json(line);
    return;
  }
  fmt::print("{}\n", campaign::file_text(reduced.test));
  if (!options.script) print_result(out.string(), reduced.result);
  fmt::print("{} tokens to {} in {} runs and {:.1f} s; wrote {}\n", reduced.tokens_before,
             reduced.tokens_after, reduced.driver_runs, taken.count(), out.string());
  if (reduced.reproduction_rate < 1)
    fmt::print("It fails in about {:.0f}% of runs.\n", 100 * reduced.reproduction_rate);
  if (!reduced.finished) fmt::print("Stopped early; reduce the result to go on.\n");
  if (!reduced.confirmed) fmt::print("The result was not confirmed in a fresh worker.\n");
}

Exit reduce_case(const ReduceOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const std::filesystem::path out = reduced_path(options);
  const auto reduced =
      options.script ? reduce_by_script(options, out) : reduce_on_target(options, out);
  if (!reduced) return Exit::NothingToDo;
  corpus::write_file(out, campaign::file_text(reduced->test));
  show_reduced(options, *reduced, out, std::chrono::steady_clock::now() - start);
  return Exit::Done;
}

}  // namespace

void declare_reduce(Command& root) {
  Command command =
      root.subcommand("reduce", "Shrink a failing kernel to a few lines that fail in the same way",
                      "clhunt reduce kernel.cl --device rusticl");
  const auto options = std::make_shared<ReduceOptions>();
  options->input.declare(command);
  command.option("--out FILE", options->out,
                 "Where the best case so far is kept; NAME.reduced.cl by default");
  command.option("--test SCRIPT", options->script,
                 "Ask a C-Reduce interestingness test instead of a target");
  command.flag("--loose", options->loose, "Keep only the kind of failure, not its signature");
  declare_json(command, options->json);
  command.action([options] { return reduce_case(*options); });
}

}  // namespace clhunt::tools
