#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "diagnosis/arbitration.hpp"
#include "diagnosis/reduced_file.hpp"
#include "diagnosis/script.hpp"
#include "reducer/reducer.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/failing_case.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

struct ReduceOptions {
  FailingCaseOptions input;
  AgainstOptions against;
  std::optional<std::string> out;
  std::optional<std::string> script;
  bool loose = false;
  bool json = false;
};

struct Reduced : diagnosis::Minimised {
  // Where two sides differed: which of them the oracle finds wrong, and a sentence that says so.
  std::vector<std::string> wrong_on;
  std::string blame;
};

Reduced with_blame(diagnosis::Arbitrated arbitrated, const diagnosis::Sides& sides) {
  using enum diagnosis::Blame;
  Reduced reduced{std::move(arbitrated.reduced)};
  const std::string ours = sides.our_name();
  const std::string other = sides.other_name();
  if (arbitrated.blame == Nobody || !reduced.confirmed) {
    reduced.blame =
        "The oracle has confirmed no wrong result, so either side may be wrong, or the kernel.";
  } else if (arbitrated.blame == Both) {
    reduced.wrong_on = {ours, other};
    reduced.blame =
        fmt::format("The oracle finds both {} and {} wrong on the result.", ours, other);
  } else {
    reduced.wrong_on = {arbitrated.blame == OurSide ? ours : other};
    reduced.blame = fmt::format("The oracle can judge the result: the wrong side is {}.",
                                reduced.wrong_on.front());
  }
  return reduced;
}

void tell_of_earlier(const std::optional<std::filesystem::path>& kept) {
  if (kept) print_err("Kept the earlier result as {}\n", kept->string());
}

diagnosis::MinimiseOptions saving_to(diagnosis::ReducedFile& out, const ReduceOptions& options) {
  diagnosis::MinimiseOptions minimise = options.input.minimise_options();
  minimise.matching = options.loose ? diagnosis::Matching::Loose : diagnosis::Matching::Strict;
  minimise.on_best = [&out, shown = size_t{0}](const Case& test) mutable {
    tell_of_earlier(out.write(test));
    const size_t tokens = reducer::count_tokens(test);
    if (std::exchange(shown, tokens) != tokens) print_err("{} tokens\n", tokens);
  };
  minimise.on_other_failure = [&out](const Case& test, const runner::Result& result) {
    const diagnosis::ReducedFile::Other saved = out.write_beside(test, result);
    tell_of_earlier(saved.earlier);
    print_err("another failure, saved as {}: {}\n", saved.file.string(), result.title);
  };
  return minimise;
}

std::optional<Reduced> reduce_on_target(const ReduceOptions& options, diagnosis::ReducedFile& out) {
  const diagnosis::MinimiseOptions minimise = saving_to(out, options);
  const std::optional<FailingCase> failing = options.input.load_and_run(&options.against);
  if (!failing) return {};
  if (is_failure(failing->failure.outcome)) minimise.on_best(failing->test);
  if (const auto& dispute = failing->dispute) {
    const auto& [prepared, sides] = *dispute;
    Reduced reduced =
        with_blame(diagnosis::arbitrate(prepared, sides, failing->failure, minimise), sides);
    if (is_failure(reduced.result.outcome)) return reduced;
    print_err("{}: no smaller case was found that the oracle can hold against either side\n",
              options.input.path);
    return std::nullopt;
  }
  return Reduced{diagnosis::minimise(failing->test, failing->target, failing->failure, minimise)};
}

std::optional<Reduced> reduce_by_script(const ReduceOptions& options, diagnosis::ReducedFile& out) {
  const FailingCaseOptions& input = options.input;
  if (!input.target.request.names_none() || options.against.is_given())
    throw InputError("--test runs the driver itself, so it takes no target");
  diagnosis::ScriptTest test{*options.script, input.path};
  test.timeout = input.target.timeout.value_or(test.timeout);
  Case start = diagnosis::as_plain_text(input.path);
  try {
    syntax::Frontend frontend;
    start =
        prepare_and_show(frontend, input.cases.load_one(input.path), generic_capabilities()).test;
  } catch (const InputError& error) {
    print_err("{}\nreducing the file as plain text\n", error.what());
  }
  auto reduced = diagnosis::minimise_with_script(start, test, saving_to(out, options));
  if (reduced) return Reduced{std::move(*reduced)};
  print_err("{}: the test does not find it interesting\n", input.path);
  return std::nullopt;
}

std::vector<std::string> cures_of(const diagnosis::Minimised& reduced) {
  std::vector<std::string> cures;
  for (const auto& [experiment, answer] : reduced.answers) {
    if (answer == diagnosis::Answer::Cures) cures.push_back(experiment.name);
  }
  return cures;
}

void show_reduced(const ReduceOptions& options, const Reduced& reduced,
                  const diagnosis::ReducedFile& file, Seconds taken) {
  const std::filesystem::path& out = file.path();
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
                 {"finished", reduced.finished},
                 {"cures", cures_of(reduced)},
                 {"wrong_on", reduced.wrong_on}});
    print_json(line);
    return;
  }
  print_out("{}\n", file.text());
  if (!options.script) print_result(out.string(), reduced.result);
  print_out("{} tokens to {} in {} runs and {:.1f} s; wrote {}\n", reduced.tokens_before,
            reduced.tokens_after, reduced.driver_runs, taken.count(), out.string());
  if (!reduced.blame.empty()) print_out("{}\n", reduced.blame);
  for (const std::string& cure : cures_of(reduced)) print_out("It passes with {}.\n", cure);
  for (const auto& [experiment, answer] : reduced.watched) {
    print_out("The search met what may be a second bug, saved it, and went back: {} cures {}.\n",
              experiment.name,
              answer == diagnosis::Answer::Cures ? "the input but not that case"
                                                 : "that case but not the input");
  }
  if (reduced.reproduction_rate < 1)
    print_out("It fails in about {:.0f}% of runs.\n", 100 * reduced.reproduction_rate);
  if (!reduced.finished) print_out("Stopped early; reduce the result to go on.\n");
  if (!reduced.confirmed) print_out("The result was not confirmed.\n");
}

Exit reduce_case(const ReduceOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  diagnosis::ReducedFile out(options.input.path, options.out, options.script.has_value());
  const auto reduced =
      options.script ? reduce_by_script(options, out) : reduce_on_target(options, out);
  if (!reduced) return Exit::NothingToDo;
  tell_of_earlier(out.write(reduced->test));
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
  options->against.declare(command, "Compare what the oracle cannot judge with this driver");
  command.option("--out FILE", options->out,
                 "Where the best case so far is kept; NAME.reduced.cl by default");
  command.option("--test SCRIPT", options->script,
                 "Ask a C-Reduce interestingness test instead of a target");
  command.flag("--loose", options->loose,
               "Keep only the kind of failure, not its signature or what cures it");
  declare_json(command, options->json);
  command.action([options] { return reduce_case(*options); });
}

}  // namespace clhunt::tools
