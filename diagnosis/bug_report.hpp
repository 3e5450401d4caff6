// Gathers what a maintainer asks about a failure, and writes exports to disk.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "diagnosis/examine.hpp"
#include "testcase/formats/export.hpp"

namespace clhunt::diagnosis {

// Throws InputError, whose message lists the known names.
const testcase::ExportFormat& find_export_format(std::string_view name);

// A result that is already at hand, as the exports take it.
testcase::Observation as_observation(const runner::Target& target, const runner::Result& result);
// Runs the case. For a format that reports a run, a failure is explained too.
testcase::Observation observe(runner::Runner& runner, const Prepared& prepared,
                              const testcase::ExportFormat& format);

// Adds the oracle's verdict to the request, and a caveat where that speaks against the case.
testcase::Export export_case(const testcase::ExportFormat& format, const Prepared& prepared,
                             testcase::ExportRequest request);

// Whether `--out` names a folder for the files, rather than the main file.
bool names_folder(const std::filesystem::path& out);

struct WrittenExport {
  std::vector<std::filesystem::path> files;
  std::optional<std::filesystem::path> earlier;  // where an export of the same name went
};
// Only a file that `out` names is replaced. Throws InputError, before writing any, if one of the
// files would take the place of `input`, or of anything else that is not an export.
WrittenExport write_export(const testcase::Export& exported, const std::filesystem::path& out,
                           const std::filesystem::path& input);

}  // namespace clhunt::diagnosis
