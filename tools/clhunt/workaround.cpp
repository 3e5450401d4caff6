#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "diagnosis/workaround_folder.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/failing_case.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

struct WorkaroundOptions {
  FailingCaseOptions input;
  std::optional<std::string> out;
  bool json = false;
};

void show_workaround(const WorkaroundOptions& options, const diagnosis::Workarounds& all,
                     size_t index, const diagnosis::WorkaroundFiles& files) {
  const diagnosis::Workaround& one = all.found[index];
  if (options.json) {
    print_json({{"kind", one.kind},
                {"description", one.description},
                {"patch", files.patch ? Json(files.patch->string()) : Json()},
                {"case", files.cured.string()},
                {"options", one.test.is_kernel() ? one.test.run().options : ""},
                {"local", one.test.is_kernel() ? Json(one.test.run().launch.local) : Json()},
                {"changed_lines", one.changed_lines},
                {"outputs_compared", all.outputs_compared}});
  } else {
    print_out("{:2}. {}: {}\n", index + 1, one.description,
              files.patch.value_or(files.cured).string());
  }
}

Exit search_workarounds(const WorkaroundOptions& options) {
  const diagnosis::WorkaroundFolder folder(options.input.path, options.out);
  const diagnosis::MinimiseOptions search = options.input.minimise_options();
  const std::optional<FailingCase> failing = options.input.load_and_run();
  if (!failing) return Exit::NothingToDo;
  const auto originals =
      testcase::load_originals(options.input.path, options.input.cases.overrides);
  const diagnosis::Workarounds all = diagnosis::find_workarounds(
      originals.front(), failing->test, failing->target, failing->failure, search);
  if (all.guide_tokens) {
    print_err("Reduced it to {} tokens, and tried {} rewrites there first\n", *all.guide_tokens,
              all.tried_on_guides);
  }
  print_err("{} of {} rewrites cure it{}\n", all.found.size(), all.tried,
            all.finished ? "" : "; stopped early");
  if (all.found.empty()) return Exit::NothingToDo;

  const diagnosis::SavedWorkarounds saved = folder.save(all);
  if (saved.earlier) print_err("Kept the earlier workarounds in {}\n", saved.earlier->string());
  for (size_t index = 0; index < all.found.size(); ++index)
    show_workaround(options, all, index, saved.files[index]);
  const std::string& smallest = all.found.front().patch;
  const bool is_readable = smallest.find('\0') == std::string::npos;  // unlike UTF-16
  if (!options.json && !smallest.empty() && is_readable) print_out("\n{}", smallest);
  if (saved.extracted) {
    print_err("The input does not hold the kernel as plain text, so the patches are for {}\n",
              saved.extracted->string());
  }
  if (!all.outputs_compared)
    print_err(
        "The oracle has no output for this kernel, so none was compared; `clhunt check` "
        "says why\n");
  return Exit::Done;
}

}  // namespace

void declare_workaround(Command& root) {
  Command command = root.subcommand(
      "workaround", "Find patches that keep a kernel's meaning and cure its failure",
      "clhunt workaround kernel.cl --device rusticl");
  const auto options = std::make_shared<WorkaroundOptions>();
  options->input.declare(command);
  command.option("--out DIR", options->out, "Where the patches go; NAME.workarounds by default");
  declare_json(command, options->json);
  command.action([options] { return search_workarounds(*options); });
}

}  // namespace clhunt::tools
