#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "corpus/folder.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct ExportOptions {
  std::string path;
  std::string format;
  std::optional<std::string> out;
  CaseOptions cases;
  TargetOptions target;
  bool json = false;
};

std::string export_stem(const ExportOptions& options) {
  const bool names_file = options.out && !diagnosis::names_folder(*options.out);
  return testcase::file_stem_from(
      std::filesystem::path(names_file ? *options.out : options.path).stem().string());
}

testcase::Export make_export(const ExportOptions& options) {
  const testcase::ExportFormat& format = diagnosis::find_export_format(options.format);
  const testcase::NamedCase named = options.cases.load_one(options.path);
  syntax::Frontend frontend;
  if (!format.reports_a_run && options.target.request.names_none()) {
    return diagnosis::export_case(format, prepare_and_show(frontend, named, generic_capabilities()),
                                  {export_stem(options)});
  }
  runner::Runner runner(options.target.resolve(), options.target.limits());
  const diagnosis::Prepared prepared =
      prepare_and_show(frontend, named, runner.target().device.capabilities);
  return diagnosis::export_case(
      format, prepared, {export_stem(options), diagnosis::observe(runner, prepared, format)});
}

Exit export_one_case(const ExportOptions& options) {
  const testcase::Export exported = make_export(options);
  for (const std::string& caveat : exported.caveats) print_err("clhunt: note: {}\n", caveat);
  Json line = {{"case", options.path},
               {"format", options.format},
               {"caveats", exported.caveats},
               {"files", Json::array()}};
  if (options.out || exported.files.size() > 1 || !exported.data_files.empty()) {
    const diagnosis::WrittenExport written =
        diagnosis::write_export(exported, options.out.value_or("."), options.path);
    if (written.earlier) print_err("Kept the earlier export as {}\n", written.earlier->string());
    for (const auto& path : written.files) {
      line["files"].push_back(path.string());
      if (!options.json) print_out("Wrote {}\n", path.string());
    }
  } else {
    line["text"] = exported.files.front().text;
    if (!options.json) print_bytes(exported.files.front().text);
  }
  if (options.json) print_json(line);
  return Exit::Done;
}

}  // namespace

void declare_export(Command& root) {
  Command command = root.subcommand(
      "export", "Write a case as a C program, a bug report, or a test for another tool",
      "clhunt export crash.cl --format markdown --device pocl --out report.md");
  const auto options = std::make_shared<ExportOptions>();
  command.positional("CASE", options->path, "A case or plain kernel");
  command.required_option("--format NAME", options->format, "c, piglit, sim or markdown");
  command.option(
      "--out PATH", options->out,
      "A file or folder (default: standard output; for several files, the working folder)");
  options->target.declare(command);
  options->cases.declare(command);
  declare_json(command, options->json);
  command.action([options] { return export_one_case(*options); });
}

}  // namespace clhunt::tools
