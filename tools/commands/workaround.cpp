#include "campaign/minimise/workaround.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "corpus/api/text.hpp"
#include "corpus/case_text.hpp"
#include "corpus/files.hpp"
#include "tools/commands/commands.hpp"
#include "tools/failing_case.hpp"
#include "tools/output.hpp"

namespace clhunt::tools {
namespace {

struct WorkaroundOptions {
  FailingCaseOptions input;
  std::optional<std::string> out;
  bool json = false;
};

// Writes the patch, and the cured case beside it.
void save_workaround(const WorkaroundOptions& options, const campaign::Workarounds& all,
                     size_t index, const std::filesystem::path& folder) {
  const campaign::Workaround& one = all.found[index];
  const std::string stem = folder / fmt::format("{:02}-{}", index + 1, one.kind);
  const std::string patch = one.patch.empty() ? "" : stem + ".patch";
  if (!patch.empty()) corpus::write_file(patch, one.patch);
  const std::string cured = stem + api::extension_of(one.test);
  corpus::write_file(cured, corpus::format_case(one.test));
  if (options.json) {
    print_json({{"kind", one.kind},
                {"description", one.description},
                {"patch", patch.empty() ? Json() : Json(patch)},
                {"case", cured},
                {"options", one.test.options},
                {"changed_lines", one.changed_lines},
                {"outputs_compared", all.outputs_compared}});
  } else {
    fmt::print("{:2}. {}: {}\n", index + 1, one.description, patch.empty() ? cured : patch);
  }
}

Exit search_workarounds(const WorkaroundOptions& options) {
  const campaign::MinimiseOptions search = options.input.minimise_options();
  const std::optional<FailingCase> failing = options.input.reproduce();
  if (!failing) return Exit::NothingToDo;
  const auto originals = corpus::load_originals(options.input.path, options.input.cases.overrides);
  const campaign::Workarounds all = campaign::find_workarounds(
      originals.front(), failing->test, failing->target, failing->failure, search);
  fmt::print(stderr, "{} of {} rewrites cure it{}\n", all.found.size(), all.tried,
             all.finished ? "" : "; stopped early");
  if (all.found.empty()) return Exit::NothingToDo;

  const std::filesystem::path folder = options.out.value_or(
      std::filesystem::path(options.input.path).stem().string() + ".workarounds");
  std::filesystem::create_directories(folder);
  for (size_t index = 0; index < all.found.size(); ++index)
    save_workaround(options, all, index, folder);
  if (!options.json && !all.found.front().patch.empty())
    fmt::print("\n{}", all.found.front().patch);
  if (all.extracted_source) {
    corpus::write_file(folder / all.file_name, *all.extracted_source);
    fmt::print(stderr,
               "The input does not hold the kernel as plain text, so the patches are for {}\n",
               (folder / all.file_name).string());
  }
  if (!all.outputs_compared)
    fmt::print(stderr,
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
