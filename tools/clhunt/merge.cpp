#include "campaign/store/merge.hpp"

#include "campaign/report/html_report.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/findings_output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct MergeOptions {
  std::vector<std::string> inputs;
  std::string out;
  bool json = false;
};

}  // namespace

void declare_merge(Command& root) {
  Command command = root.subcommand("merge", "Join campaigns into one report; safe to repeat",
                                    "clhunt merge hunt/shard-* --out hunt/merged");
  const auto options = std::make_shared<MergeOptions>();
  command.positional("DIR", options->inputs, "Campaign folders");
  command.required_option("--out DIR", options->out, "A new folder, or an earlier merge");
  declare_json(command, options->json);
  command.action([options] {
    campaign::html_report_path(options->out);
    const campaign::Merged merged =
        campaign::merge_campaigns({options->inputs.begin(), options->inputs.end()}, options->out);
    report_findings(merged.records, options->out, options->json);
    return merged.is_whole ? Exit::Done : Exit::BadInput;
  });
}

}  // namespace clhunt::tools
