// `explain` for one case, and `corpus explain` for a folder of them.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "corpus/explaining.hpp"
#include "diagnosis/debugger.hpp"
#include "diagnosis/tuning.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct ExplainOptions {
  std::string path;
  CaseOptions cases;
  TargetOptions target;
  std::optional<std::string> out;
  std::optional<uint64_t> repeat;
  bool gdb = false;
  bool retitle = false;
  bool json = false;
};

Exit status_without_failure(Outcome outcome) {
  return outcome == Outcome::Invalid ? Exit::BadInput : Exit::NothingToDo;
}

Json explanation_json(const std::string& name, const runner::Target& target,
                      const diagnosis::Explanation& explanation) {
  const diagnosis::Evidence& evidence = explanation.evidence;
  Json line = {{"case", name}, {"target", target.label()}};
  line.update(result_json(evidence.result));
  line.update({{"severity", explanation.has_failed()
                                ? Json(diagnosis::kSeverityNames.name(evidence.severity))
                                : Json()},
               {"cures", evidence.cures()},
               {"pass", evidence.pass ? Json(*evidence.pass) : Json()},
               {"does_not_cure", explanation.answered(diagnosis::Answer::Fails)},
               {"inconclusive", explanation.answered(diagnosis::Answer::Silent)},
               {"experimented", evidence.is_complete},
               {"failures", explanation.rate.failures},
               {"runs", explanation.rate.runs}});
  return line;
}

void print_rows(std::string_view label, const std::vector<std::string>& rows) {
  for (const std::string& row : rows) print_out("  {:<14} {}\n", std::exchange(label, ""), row);
}

void print_cures(const diagnosis::Explanation& explanation) {
  const diagnosis::Evidence& evidence = explanation.evidence;
  print_rows("severity", {std::string(diagnosis::kSeverityNames.name(evidence.severity))});
  if (explanation.is_flaky()) {
    print_rows("fails in", {fmt::format("{} of {} runs, so a cure may only make it rarer",
                                        explanation.rate.failures, explanation.rate.runs)});
  }
  print_rows("cured by", evidence.cures());
  if (!evidence.is_complete) {
    print_rows("cured by", {evidence.result.phase == Phase::Init
                                ? "not tried: the driver fails before it is given the case"
                                : "not tried: the failure is too rare to tell a cure from luck"});
  } else if (evidence.cures().empty()) {
    print_rows("cured by", {"none of the experiments"});
  }
  if (evidence.pass) print_rows("guilty pass", {*evidence.pass + "; disabling it alone cures"});
}

void print_explanation(const diagnosis::Lab& lab, const diagnosis::Explanation& explanation) {
  print_cures(explanation);
  if (!explanation.evidence.pass && explanation.subject.test.is_kernel()) {
    print_rows("guilty pass",
               {lab.switches().bisection
                    ? "none that disabling confirms"
                    : "not known: the table of switches has no way to bisect this driver"});
  }
  print_rows("not cured by", explanation.answered(diagnosis::Answer::Fails));
  print_rows("inconclusive", explanation.answered(diagnosis::Answer::Silent));
}

Exit debug_case(const ExplainOptions& options, const std::string& name,
                const runner::Target& target, const diagnosis::Prepared& prepared) {
  const diagnosis::Debugger debugger(target, options.target.limits(), prepared);
  print_result(name, debugger.result());
  if (!debugger.can_start()) {
    print_err("gdb is not started: no driver on this machine was given the case\n");
    return status_without_failure(debugger.result().outcome);
  }
  print_out("\ngdb repeats that outside the sandbox.{}\n",
            debugger.runs_at_once() ? "" : " Set breakpoints, and then type `run`.");
  debugger.start();
  return Exit::Done;
}

Exit explain_case(const ExplainOptions& options) {
  if (options.gdb && (options.json || options.out || options.repeat))
    throw InputError("--gdb takes none of --json, --out and --repeat");
  if (options.repeat == 0U) throw InputError("--repeat takes a positive number");
  const testcase::NamedCase named = options.cases.load_one(options.path);
  const std::filesystem::path folder =
      options.out.value_or(std::filesystem::path(options.path).stem().string() + ".explained");
  if (!options.gdb && testcase::is_taken(folder) && !std::filesystem::is_directory(folder))
    throw InputError(folder.string() + " is not a folder; move it, or give another --out");
  diagnosis::Lab lab(options.target.resolve(), options.target.limits());
  const runner::Target& target = lab.target();
  const diagnosis::Prepared prepared =
      prepare_and_show(lab.frontend(), named, target.device.capabilities);
  if (options.gdb) return debug_case(options, named.name, target, prepared);

  const diagnosis::Explanation explanation =
      diagnosis::explain(lab, prepared, options.repeat.value_or(diagnosis::kRunsToSeeAFailure));
  Json line = explanation_json(named.name, target, explanation);
  if (!options.json) print_result(named.name, explanation.evidence.result);
  if (!explanation.has_failed()) {
    if (options.json) print_json(line);
    print_err("nothing to explain: {} is not seen to be at fault\n", target.label());
    return status_without_failure(explanation.evidence.result.outcome);
  }
  if (!options.json) print_explanation(lab, explanation);

  const diagnosis::SavedExplanation saved = diagnosis::save_explanation(lab, explanation, folder);
  const std::vector<std::string> dumps(saved.dumps.begin(), saved.dumps.end());
  std::string debugger = diagnosis::debugger_command(saved.case_file, target.selector);
  if (options.target.no_guards) debugger += " --no-guards";
  if (options.json) {
    line.update({{"file", saved.case_file.string()}, {"dumps", dumps}, {"debugger", debugger}});
    print_json(line);
  } else {
    print_rows("saved as", {saved.case_file.string()});
    print_rows("dumps", dumps);
    print_rows("debugger", {debugger});
  }
  return Exit::Done;
}

void show_explained(const ExplainOptions& options, const runner::Target& target,
                    const corpus::ExplainedCase& explained,
                    const diagnosis::Explanation& explanation) {
  const runner::Result& result = explanation.evidence.result;
  if (options.json) {
    Json line = explanation_json(explained.file, target, explanation);
    line["same_as"] = explained.same_as ? Json(explained.same_as->string()) : Json();
    return print_json(line);
  }
  print_out("{}: {}{}\n", explained.file.string(), coloured(result.outcome),
            result.title.empty() ? "" : ": " + result.title);
  if (explanation.has_failed()) print_cures(explanation);
  if (explained.same_as) print_rows("same bug as", {explained.same_as->string()});
}

Exit explain_whole_corpus(const ExplainOptions& options) {
  diagnosis::Lab lab(options.target.resolve(), options.target.limits());
  int failures = 0;
  int serious_bugs = 0;
  bool has_error = false;
  const auto title = options.retitle ? diagnosis::Title::Replace : diagnosis::Title::KeepPresent;
  corpus::explain_corpus(options.path, lab, title, [&](const corpus::ExplainedCase& explained) {
    const std::optional<diagnosis::Explanation>& explanation = explained.explanation;
    has_error |= !explanation || explanation->evidence.result.outcome == Outcome::Invalid;
    if (!explanation)
      return print_err("clhunt: {}: {}\n", explained.file.string(), explained.error);
    show_explained(options, lab.target(), explained, *explanation);
    if (!explanation->has_failed()) return;
    ++failures;
    if (!explained.same_as && explanation->evidence.severity == diagnosis::Severity::Serious)
      ++serious_bugs;
  });
  print_err("failing cases: {}; distinct serious bugs: {}\n", failures, serious_bugs);
  if (has_error) return Exit::BadInput;
  return failures == 0 ? Exit::NothingToDo : Exit::Done;
}

}  // namespace

void declare_explain(Command& root) {
  Command command = root.subcommand(
      "explain", "Find what cures a failure, the guilty pass, and the driver's dumps",
      "clhunt explain kernel.cl --device pocl");
  const auto options = std::make_shared<ExplainOptions>();
  command.positional("CASE", options->path, "A case or a plain kernel");
  options->target.declare(command);
  options->cases.declare(command);
  command.option("--out DIR", options->out,
                 "Where the case and the dumps go; NAME.explained by default");
  command.option("--repeat N", options->repeat,
                 fmt::format("Run the input up to N times to see it fail; {} by default",
                             diagnosis::kRunsToSeeAFailure));
  command.flag("--gdb", options->gdb, "Only run the case under gdb, outside the sandbox");
  declare_json(command, options->json);
  command.action([options] { return explain_case(*options); });
}

void declare_corpus_explain(Command& corpus) {
  Command command =
      corpus.subcommand("explain", "Note in each failing case its severity and what cures it",
                        "clhunt corpus explain regressions --device pocl");
  const auto options = std::make_shared<ExplainOptions>();
  command.positional("DIR", options->path, "The corpus folder");
  options->target.declare(command);
  command.flag("--retitle", options->retitle, "Replace the titles too");
  declare_json(command, options->json);
  command.action([options] { return explain_whole_corpus(*options); });
}

}  // namespace clhunt::tools
