#include "campaign/regression/handover.hpp"

#include <fmt/core.h>

#include "corpus/api/text.hpp"
#include "corpus/files.hpp"
#include "corpus/input_error.hpp"
#include "corpus/words.hpp"

namespace clhunt::campaign {

const corpus::ExportFormat& find_export_format(std::string_view name) {
  std::vector<std::string> known;
  for (const corpus::ExportFormat& format : corpus::kExportFormats) {
    if (format.name == corpus::lower_case(name)) return format;
    known.emplace_back(format.name);
  }
  throw InputError(fmt::format("unknown format {}; choose one of {}", corpus::excerpt(name),
                               corpus::join_words(known, ", ")));
}

corpus::Observation as_observation(const runner::Target& target, const runner::Result& result) {
  corpus::Observation seen{target.label(), result.outcome, result.phase, result.title, {},
                           result.frames,  result.log};
  for (const runner::Mismatch& mismatch : result.mismatches) {
    seen.mismatches.push_back(fmt::format("{}: expected {}, actual {}", mismatch.place,
                                          mismatch.expected, mismatch.actual));
  }
  if (result.mismatch_count > result.mismatches.size()) {
    seen.mismatches.push_back(
        fmt::format("and {} more", result.mismatch_count - result.mismatches.size()));
  }
  for (const runner::Property& property : target.device.properties)
    seen.properties.emplace_back(property.name, property.value);
  if (const auto* compiler = std::get_if<runner::OfflineCompiler>(&target.backend)) {
    seen.properties.emplace_back("Compiler command", compiler->command);
  }
  if (!target.environment.empty())
    seen.properties.emplace_back("Environment", corpus::join_words(target.environment));
  return seen;
}

corpus::Observation observe(runner::Runner& runner, const Prepared& prepared) {
  corpus::Observation seen = as_observation(runner.target(), examine(runner, prepared));
  if (is_failure(seen.outcome)) seen.unoptimised = outcome_unoptimised(runner, prepared);
  return seen;
}

corpus::Export export_case(const corpus::ExportFormat& format, const Prepared& prepared,
                           corpus::ExportRequest request) {
  using corpus::Definedness;
  if (api::is_api_case(prepared.test) && format.name != "c" && format.name != "markdown")
    throw InputError("a host-API case can only be exported as c or markdown");
  if (!prepared.test.earlier.empty() && format.name != "markdown")
    throw InputError("a case with @earlier lines can only be exported as markdown");
  const oracle::Verdict verdict = prepared.judgement.verdict;
  request.definedness = verdict == oracle::Verdict::Defined     ? Definedness::Defined
                        : verdict == oracle::Verdict::Undefined ? Definedness::Undefined
                                                                : Definedness::Unknown;
  request.reason = describe(prepared.judgement);
  corpus::Export exported = format.write(prepared.test, request);
  if (verdict == oracle::Verdict::Undefined)
    exported.caveats.push_back("the kernel is ill defined: " + request.reason);
  if (prepared.contradicted)
    exported.caveats.emplace_back("the oracle contradicts the case's own @expect");
  if (request.observation && !is_failure(request.observation->outcome)) {
    exported.caveats.push_back(fmt::format("the outcome on {} is {}", request.observation->target,
                                           name_of(request.observation->outcome)));
  }
  return exported;
}

bool names_folder(const std::filesystem::path& out) {
  std::error_code ignored;
  return !out.has_filename() || std::filesystem::is_directory(out, ignored);
}

std::vector<std::filesystem::path> write_export(const corpus::Export& exported,
                                                const std::filesystem::path& out,
                                                const std::filesystem::path& input) {
  const std::filesystem::path folder = names_folder(out) ? out : out.parent_path();
  std::vector<std::filesystem::path> paths;
  std::error_code ignored;
  for (const corpus::ExportedFile& file : exported.files) {
    paths.push_back(paths.empty() && !names_folder(out) ? out : folder / file.name);
    if (std::filesystem::equivalent(paths.back(), input, ignored)) {
      throw InputError(paths.back().string() +
                       " is the input, and would be overwritten; give another --out");
    }
  }
  std::filesystem::create_directories(folder, ignored);  // a failure shows in the write
  for (size_t index = 0; index < paths.size(); ++index)
    corpus::write_file(paths[index], exported.files[index].text);
  return paths;
}

}  // namespace clhunt::campaign
