#include <nlohmann/json.hpp>

#include "campaign/report/html_report.hpp"
#include "campaign/store/marking.hpp"
#include "campaign/store/store.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct TriageOptions {
  std::string folder;
  std::string status;
  campaign::Marking marking;
  bool json = false;
};

void print_marked(const campaign::Marked& marked, bool json) {
  const campaign::Finding& finding = marked.finding;
  const campaign::Mark& mark = finding.mark;
  if (json) {
    print_json({{"id", finding.id},
                {"status", finding.status()},
                {"duplicate_of", mark.of.empty() ? Json() : Json(mark.of)},
                {"note", mark.note.empty() ? Json() : Json(mark.note)}});
  } else {
    print_out("{}  {}{}  {}\n", finding.id, finding.status(),
              mark.of.empty() ? "" : " of " + mark.of, finding.lead.result().title);
  }
  if (marked.corpus_file) print_err("Also marked {}\n", marked.corpus_file->string());
}

Exit triage(TriageOptions options) {
  const auto status = campaign::kStatusNames.parse(testcase::lower_case(options.status));
  if (!status) {
    throw InputError("--as takes open, known, ignored or duplicate, not " +
                     testcase::excerpt(options.status));
  }
  options.marking.status = *status;
  campaign::html_report_path(options.folder);
  for (const campaign::Marked& marked : campaign::mark_findings(options.folder, options.marking))
    print_marked(marked, options.json);
  campaign::write_html_report(campaign::read_records(options.folder), options.folder);
  return Exit::Done;
}

}  // namespace

void declare_triage(Command& root) {
  Command command = root.subcommand(
      "triage", "Mark findings, so that they no longer count as news",
      "clhunt triage hunt 8471291119 --as known --note https://example.org/issues/12");
  const auto options = std::make_shared<TriageOptions>();
  command.positional("DIR", options->folder,
                     "The folder of a campaign, which may still be running");
  command.positional("ID", options->marking.ids, "Findings; the start of an id is enough");
  command.required_option("--as STATUS", options->status, "open, known, ignored or duplicate");
  command.option("--of ID", options->marking.of, "The finding that a duplicate repeats");
  command.option("--note TEXT", options->marking.note, "Such as a tracker's link; '' removes it");
  declare_json(command, options->json);
  command.action([options] { return triage(*options); });
}

}  // namespace clhunt::tools
