#include "campaign/store/store.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/findings_output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct ReportOptions {
  std::string folder;
  bool json = false;
};

}  // namespace

void declare_report(Command& root) {
  Command command =
      root.subcommand("report", "List a campaign's findings, and write DIR/report/index.html",
                      "clhunt report hunt");
  const auto options = std::make_shared<ReportOptions>();
  command.positional("DIR", options->folder,
                     "The folder of a campaign, which may still be running");
  declare_json(command, options->json);
  command.action([options] {
    report_findings(campaign::read_records(options->folder), options->folder, options->json);
    return Exit::Done;
  });
}

}  // namespace clhunt::tools
