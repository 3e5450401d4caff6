#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "corpus/corpus.hpp"
#include "diagnosis/experiments/notes.hpp"
#include "runner/identity.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct CorpusOptions {
  std::string folder;
  std::vector<std::string> paths;
  CaseOptions cases;
  TargetOptions target;
  AgainstOptions against;
  JobsOption jobs;
  std::optional<std::string> junit;
  bool record = false;
  bool record_hardware = false;
  bool json = false;
};

Json recorded_json(const RecordedOutcome& recorded) {
  return {
      {"driver", recorded.driver},
      {"version", recorded.version},
      {"outcome", name_of(recorded.outcome)},
      {"signature", recorded.signature},
      {"hardware", recorded.hardware},
      {"rate", recorded.rate ? Json(1.0 * recorded.rate->failures / recorded.rate->runs) : Json()}};
}

void show_case_remarks(const std::string& name, const std::vector<std::string>& remarks) {
  for (const std::string& remark : remarks) print_err("{}: {}\n", name, remark);
}

void show_kept(const CorpusOptions& options, const std::string& name, const runner::Target& target,
               const corpus::Kept& kept) {
  if (options.json) {
    Json line = {{"case", name},
                 {"target", target.label()},
                 {"file", kept.addition ? Json(kept.addition->file.string()) : Json()},
                 {"added", kept.addition && kept.addition->is_new}};
    line.update(result_json(kept.result));
    print_json(line);
  } else if (kept.addition) {
    print_out("{}: {}, {} {}\n", name, coloured(kept.result.outcome),
              kept.addition->is_new ? "added as" : "recorded in", kept.addition->file.string());
  }
  if (!kept.addition)
    print_err("clhunt: {} is invalid, and was not added: {}\n", name, kept.result.title);
}

Exit add_to_corpus(const CorpusOptions& options) {
  const std::vector<testcase::NamedCase> cases = options.cases.load(options.paths);
  runner::Runner runner(options.target.resolve(), options.target.limits());
  syntax::Frontend frontend;
  corpus::Folder folder(options.folder);
  Exit status = Exit::Done;
  for (const testcase::NamedCase& named : cases) {
    show_case_remarks(named.name, named.remarks);
    try {
      const corpus::Kept kept = corpus::keep_case(folder, frontend, runner, named);
      show_kept(options, named.name, runner.target(), kept);
      if (!kept.addition) status = Exit::BadInput;
    } catch (const InputError& error) {
      print_err("clhunt: {} was not added: {}\n", named.name, error.what());
      status = Exit::BadInput;
    }
  }
  return status;
}

void show_listed(const CorpusOptions& options, const testcase::NamedCase& named) {
  const std::string title = find_note(named.test, "title").value_or("");
  const diagnosis::NotedEvidence noted = diagnosis::noted_evidence(named.test);
  if (options.json) {
    Json outcomes = Json::array();
    for (const RecordedOutcome& recorded : named.test.recorded)
      outcomes.push_back(recorded_json(recorded));
    print_json({{"case", named.name},
                {"title", title},
                {"severity",
                 noted.severity ? Json(diagnosis::kSeverityNames.name(*noted.severity)) : Json()},
                {"cures", noted.cures ? Json(*noted.cures) : Json()},
                {"pass", noted.pass ? Json(*noted.pass) : Json()},
                {"outcomes", outcomes}});
    return;
  }
  print_out("{}{}{}\n", named.name, noted.severity == diagnosis::Severity::Minor ? "  (minor)" : "",
            title.empty() ? "" : "  " + testcase::quote(title));
  for (const RecordedOutcome& recorded : named.test.recorded) {
    const std::optional<FailureRate>& rate = recorded.rate;
    print_out("  {}: {}{}\n", label_of(recorded), coloured(recorded.outcome),
              rate ? fmt::format(" in {} of {} runs", rate->failures, rate->runs) : "");
  }
}

Exit list_corpus(const CorpusOptions& options) {
  Exit status = Exit::Done;
  const std::vector<std::filesystem::path> files = corpus::list_case_files(options.folder);
  if (files.empty()) print_err("{} holds no cases\n", options.folder);
  for (const std::filesystem::path& file : files) {
    try {
      for (const testcase::NamedCase& named : testcase::load_cases(file))
        show_listed(options, named);
    } catch (const InputError& error) {
      print_err("clhunt: {}\n", error.what());
      status = Exit::BadInput;
    }
  }
  return status;
}

void show_checked(const CorpusOptions& options, const runner::Target& target,
                  const corpus::CheckedCase& checked, const runner::Result& result) {
  const std::optional<corpus::Comparison>& comparison = checked.comparison;
  show_case_remarks(checked.name, checked.remarks);
  if (!comparison) {
    print_err("clhunt: {}\n", checked.detail);
  } else if (options.json) {
    Json line = {{"case", checked.name},
                 {"target", target.label()},
                 {"change", name_of(comparison->change())},
                 {"worse", comparison->is_worse()},
                 {"runs", checked.runs},
                 {"before", comparison->before ? recorded_json(*comparison->before) : Json()}};
    line.update(result_json(result));
    print_json(line);
  } else {
    const bool has_title =
        !result.title.empty() && result.outcome != Outcome::Pass && !comparison->is_worse();
    print_out("{}: {}{}{}\n", checked.name, comparison->describe(),
              has_title ? ": " + result.title : "",
              checked.runs > 1 ? fmt::format(" ({} runs)", checked.runs) : "");
    if (comparison->is_worse()) print_result("  worse", result);
  }
}

Exit summarise_check(const corpus::CorpusCheck& check,
                     const std::vector<corpus::CheckedCase>& cases) {
  std::map<corpus::Change, int> counts;
  int worse = 0;
  int unreadable = 0;
  bool has_unrecorded_failure = false;
  for (const corpus::CheckedCase& checked : cases) {
    ++(checked.comparison ? counts[checked.comparison->change()] : unreadable);
    if (!checked.comparison || !checked.comparison->is_worse()) continue;
    ++worse;
    has_unrecorded_failure |= !checked.comparison->before;
  }
  std::string summary;
  for (const auto& [change, count] : counts)
    summary += fmt::format("{} {}, ", count, name_of(change));
  if (unreadable > 0) summary += fmt::format("{} with errors, ", unreadable);
  print_err("{}{} got worse\n", summary, worse);
  if (has_unrecorded_failure && !check.record) {
    print_err("a failure has no record for {}; --record accepts it as known\n",
              runner::identity_of(check.target).text());
  }
  const bool tested_nothing = corpus::tested_nothing(cases);
  if (tested_nothing) print_err("nothing was tested: no case could be run on this target\n");
  if (worse > 0) return Exit::Failure;
  if (std::ranges::any_of(cases, corpus::is_broken)) return Exit::BadInput;
  return tested_nothing ? Exit::NothingToDo : Exit::Done;
}

Exit check_whole_corpus(const CorpusOptions& options) {
  const corpus::CorpusCheck check{.folder = options.folder,
                                  .target = options.target.resolve(),
                                  .against = options.against.resolve(options.target),
                                  .limits = options.target.limits(),
                                  .jobs = options.jobs.count(),
                                  .record = options.record || options.record_hardware,
                                  .scope = options.record_hardware ? corpus::RecordScope::Hardware
                                                                   : corpus::RecordScope::Driver};
  const std::vector<corpus::CheckedCase> cases = corpus::check_corpus(
      check, [&](const corpus::CheckedCase& checked, const runner::Result& result) {
        show_checked(options, check.target, checked, result);
      });
  if (options.junit)
    testcase::write_named_file(
        *options.junit, corpus::format_junit(runner::stable_name(check.target.driver), cases));
  return summarise_check(check, cases);
}

}  // namespace

void declare_corpus(Command& root) {
  Command corpus =
      root.subcommand("corpus", "Keep cases with their outcomes, and find what got worse",
                      "clhunt corpus check regressions --device pocl");
  const auto options = std::make_shared<CorpusOptions>();

  Command add = corpus.subcommand("add", "Run cases, and store each with its outcome",
                                  "clhunt corpus add regressions crash.cl --device pocl");
  add.positional("DIR", options->folder, "The corpus folder, which is created if need be");
  add.positional("CASE", options->paths, "Cases or plain kernels");
  options->target.declare(add);
  options->cases.declare(add);
  declare_json(add, options->json);
  add.action([options] { return add_to_corpus(*options); });

  Command list = corpus.subcommand("list", "Show the cases and their recorded outcomes",
                                   "clhunt corpus list regressions");
  list.positional("DIR", options->folder, "The corpus folder");
  declare_json(list, options->json);
  list.action([options] { return list_corpus(*options); });

  Command check = corpus.subcommand(
      "check", "Replay the cases, and fail if an outcome got worse",
      "clhunt corpus check regressions --icd build/libpocl.so --junit results.xml");
  check.positional("DIR", options->folder, "The corpus folder");
  options->target.declare(check);
  options->jobs.declare(check);
  check.flag("--record", options->record, "Store the new outcomes in the cases");
  check.flag("--record-hardware", options->record_hardware,
             "The same, but what changed holds only for this processor or device");
  check.option("--junit FILE", options->junit, "Write the results as JUnit XML");
  options->against.declare(check,
                           "Compare with a run on this driver, not with the recorded outcomes");
  declare_json(check, options->json);
  check.action([options] { return check_whole_corpus(*options); });
  declare_corpus_explain(corpus);
}

}  // namespace clhunt::tools
