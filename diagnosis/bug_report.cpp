#include "diagnosis/bug_report.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <set>

#include "diagnosis/explanation.hpp"
#include "runner/shell_words.hpp"
#include "testcase/data_store.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "testcase/spirv.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

// What the worker was given, so that the same driver shows the same devices.
std::vector<std::string> loader_settings(const runner::DriverDevice& device) {
  // ocl-icd reads the first variable, and the Khronos loader the second.
  std::vector<std::string> settings = {runner::shell_word("OCL_ICD_VENDORS=" + device.library),
                                       runner::shell_word("OCL_ICD_FILENAMES=" + device.library)};
  const auto pass_on = [&](const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    settings.push_back(runner::shell_word(fmt::format("{}={}", name, value ? value : otherwise)));
  };
  if (device.library.find("Rusticl") != std::string::npos) pass_on("RUSTICL_ENABLE", "llvmpipe");
  if (device.library.find("MesaOpenCL") != std::string::npos) pass_on("LP_CL", "1");
  return settings;
}

}  // namespace

const testcase::ExportFormat& find_export_format(std::string_view name) {
  std::vector<std::string> known;
  for (const testcase::ExportFormat& format : testcase::kExportFormats) {
    if (format.name == testcase::lower_case(name)) return format;
    known.emplace_back(format.name);
  }
  throw InputError(fmt::format("unknown format {}; choose one of {}", testcase::excerpt(name),
                               testcase::join_words(known, ", ")));
}

testcase::Observation as_observation(const runner::Target& target, const runner::Result& result) {
  testcase::Observation seen{target.label(), result.outcome, result.phase, result.title, {},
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
  if (const auto* device = std::get_if<runner::DriverDevice>(&target.backend)) {
    seen.properties.emplace_back("Driver library", device->library);
    seen.setup = loader_settings(*device);
    seen.device_index = device->index;
  }
  if (!target.producer.empty()) seen.properties.emplace_back("SPIR-V producer", target.producer);
  for (const std::string& setting : target.environment) {
    seen.properties.emplace_back("Environment", setting);
    seen.setup.push_back(runner::shell_word(setting));
  }
  for (const std::string& word : target.selector) seen.selector.push_back(runner::shell_word(word));
  return seen;
}

testcase::Observation observe(runner::Runner& runner, const Prepared& prepared,
                              const testcase::ExportFormat& format) {
  if (!format.reports_a_run) return as_observation(runner.target(), examine(runner, prepared));
  Lab lab(runner.target(), runner.limits());
  const Explanation explanation = explain(lab, prepared, 1);
  const Evidence& evidence = explanation.evidence;
  testcase::Observation seen = as_observation(runner.target(), evidence.result);
  if (!explanation.has_failed()) return seen;
  std::vector<std::string> settings = lab.switches().dumping.value_or(Dumping{}).settings;
  for (std::string& setting : settings) setting = runner::shell_word(setting);
  seen.explained = {evidence.severity == Severity::Minor, explanation.rate, evidence.cures(),
                    explanation.answered(Answer::Fails),  evidence.pass,    settings};
  return seen;
}

testcase::Export export_case(const testcase::ExportFormat& format, const Prepared& prepared,
                             testcase::ExportRequest request) {
  using testcase::Definedness;
  testcase::require_source(prepared.test, "exported");
  if (!prepared.test.is_kernel() && format.name != "c" && format.name != "markdown")
    throw InputError("a host-API case can only be exported as c or markdown");
  if (!prepared.test.earlier.empty() && format.name != "markdown")
    throw InputError("a case with @earlier lines can only be exported as markdown");
  const oracle::Verdict verdict = prepared.judgement.verdict;
  request.definedness = verdict == oracle::Verdict::Defined     ? Definedness::Defined
                        : verdict == oracle::Verdict::Undefined ? Definedness::Undefined
                                                                : Definedness::Unknown;
  request.reason = describe(prepared.judgement);
  testcase::Export exported = format.write(prepared.test, request);
  exported.privacy = prepared.test.privacy();
  if (prepared.test.is_kernel() && !prepared.test.run().got.empty())
    exported.caveats.emplace_back("what the application got (@got) is left out");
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

WrittenExport write_export(const testcase::Export& exported, const std::filesystem::path& out,
                           const std::filesystem::path& input) {
  const std::filesystem::path folder = names_folder(out) ? out : out.parent_path();
  WrittenExport written;
  std::vector<std::filesystem::path> earlier;
  bool differs = false;
  for (const testcase::ExportedFile& file : exported.files) {
    const bool is_named = written.files.empty() && !names_folder(out);
    const std::filesystem::path& path =
        written.files.emplace_back(is_named ? out : folder / file.name);
    if (std::error_code ignored; std::filesystem::equivalent(path, input, ignored))
      throw InputError(path.string() +
                       " is the input, and would be overwritten; give another --out");
    if (is_named || !testcase::is_taken(path)) continue;
    testcase::refuse_foreign_file(path, testcase::is_export);
    earlier.push_back(path);
    differs = differs || testcase::read_file(path) != file.text;
  }
  if (!folder.empty()) testcase::create_folder(folder);
  testcase::DataStore data(folder, exported.privacy);
  std::set<std::filesystem::path> data_files;
  for (const Elements& elements : exported.data_files)
    data_files.insert(folder / data.put(elements));
  // The main file names the others, so they keep their names, in a folder.
  if (differs && exported.files.size() > 1)
    written.earlier = testcase::keep_together(earlier, written.files.front());
  for (size_t index = 0; index < written.files.size(); ++index) {
    const std::string& text = exported.files[index].text;
    if (index == 0 && !names_folder(out)) {
      testcase::write_named_file(out, text, exported.privacy);
    } else if (auto kept = testcase::ResultFile(written.files[index], testcase::is_export)
                               .write(text, exported.privacy)) {
      written.earlier = std::move(kept);
    }
  }
  written.files.insert(written.files.end(), data_files.begin(), data_files.end());
  return written;
}

}  // namespace clhunt::diagnosis
