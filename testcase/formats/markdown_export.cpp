#include <fmt/core.h>

#include <algorithm>

#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/export.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// On one line, and shown as it is rather than as markup or a mention.
std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>|#&~@$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return escaped;
}

// The fence is longer than any run of backticks inside.
std::string markdown_block(std::string_view language, std::string_view text) {
  size_t longest = 2;
  size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}\n{2}{3}{0}\n\n", std::string(longest + 1, '`'), language, text,
                     text.ends_with('\n') ? "" : "\n");
}

std::string markdown_section(std::string_view heading, std::string_view text) {
  if (trim(text).empty()) return "";
  return fmt::format("## {}\n\n{}", heading, markdown_block("text", text));
}

std::string describe_definedness(const ExportRequest& request) {
  switch (request.definedness) {
    case Definedness::Defined:
      return "The kernel is well defined for this launch. clhunt's interpreter ran every work-item "
             "and met no access out of bounds, uninitialised read, signed overflow, data race or "
             "divergent barrier.";
    case Definedness::Undefined:
      return "**The kernel has undefined behaviour when it runs:** " +
             markdown_text(request.reason);
    case Definedness::Unknown:
      return "Whether the kernel is well defined is not known: " + markdown_text(request.reason);
    case Definedness::NotChecked: break;
  }
  return "The kernel was not checked for undefined behaviour.";
}

std::string markdown_summary(const Observation& seen) {
  if (!is_failure(seen.outcome)) {
    return fmt::format("- On {} the outcome is **{}**, which is no failure of the driver.\n",
                       markdown_text(seen.target), name_of(seen.outcome));
  }
  std::string text =
      fmt::format("- On {} the outcome is **{}**, in the {} phase.\n", markdown_text(seen.target),
                  name_of(seen.outcome), name_of(seen.phase));
  if (!seen.explained) return text;
  const Explained& explained = *seen.explained;
  text += explained.is_minor
              ? "- It is **minor**: the specification forbids it, but the conformance "
                "suite's tolerance would accept it.\n"
              : "- It is **serious**.\n";
  if (explained.rate.failures < explained.rate.runs) {
    text += fmt::format("- It shows in {} of {} runs, so a cure may only make it rarer.\n",
                        explained.rate.failures, explained.rate.runs);
  }
  if (explained.pass)
    text +=
        fmt::format("- Disabling the pass {} alone cures it.\n", markdown_text(*explained.pass));
  return text;
}

std::string markdown_experiments(const Explained& explained) {
  return markdown_section("Each of these cures it", join_words(explained.cures, "\n")) +
         markdown_section("These do not cure it", join_words(explained.no_cures, "\n"));
}

std::string how_to_look_closer(const Case& test, const ExportRequest& request) {
  const std::optional<Observation>& seen = request.observation;
  if (!seen || !seen->explained) return "";
  const std::string words =
      fmt::format("{}{} {}", request.stem, api::extension_of(test), join_words(seen->selector));
  std::string text =
      "To run it under gdb:\n\n" + markdown_block("sh", "clhunt explain --gdb " + words);
  const std::vector<std::string>& settings = seen->explained->dump_settings;
  if (settings.empty() || !test.is_kernel()) return text;
  return text + "To keep the driver's dumps in a folder:\n\n" +
         markdown_block("sh", "clhunt explain " + words) +
         "These variables make it write them:\n\n" +
         markdown_block("text", join_words(settings, "\n"));
}

std::string markdown_evidence(const Observation& seen) {
  std::string frames;
  for (size_t index = 0; index < seen.frames.size(); ++index)
    frames += fmt::format("#{} {}\n", index, seen.frames[index]);
  std::string text = markdown_section("Wrong values", join_words(seen.mismatches, "\n")) +
                     markdown_section("Backtrace", frames) +
                     markdown_section("Driver output", seen.log);
  if (seen.properties.empty()) return text;
  text += "## Device\n\n| Property | Value |\n|---|---|\n";
  for (const auto& [name, value] : seen.properties)
    text += fmt::format("| {} | {} |\n", markdown_text(name), markdown_text(value));
  return text + '\n';
}

std::string how_to_reproduce(const Case& test, const ExportRequest& request) {
  const std::optional<Observation>& seen = request.observation;
  const std::string case_name = request.stem + api::extension_of(test);
  std::string with_clhunt =
      fmt::format("With clhunt, save the case above as {} and run:\n\n", markdown_text(case_name)) +
      markdown_block("sh", fmt::format("clhunt run {}{}", case_name,
                                       seen ? ' ' + join_words(seen->selector) : ""));
  if (!test.earlier.empty()) {
    return "The kernels in the `@earlier` lines must run first, in the same context. " +
           with_clhunt;
  }
  if (seen && !seen->selector.empty() && !seen->device_index) return with_clhunt;  // a compiler
  const ExportedFile host = export_c(test, request).files.front();
  return fmt::format(
      "Save this program as {}. It needs only `-lOpenCL`, and exits with a status other than zero "
      "on the bug.\n\n{}<details>\n<summary>Host program</summary>\n\n{}</details>\n\n{}",
      markdown_text(host.name), markdown_block("sh", c_export_command(request)),
      markdown_block("c", host.text), with_clhunt);
}

}  // namespace

Export export_markdown(const Case& test, const ExportRequest& request) {
  const std::optional<Observation>& seen = request.observation;
  const std::string title = seen && is_failure(seen->outcome)
                                ? seen->target + ": " + seen->title
                                : find_note(test, "title").value_or(request.stem);
  std::string text = fmt::format("# {}\n\n", markdown_text(title));
  if (seen) text += markdown_summary(*seen);
  const bool is_api = !test.is_kernel();
  text += fmt::format("- {}\n\n",
                      is_api ? "The calls are valid under every schedule that OpenCL allows."
                             : describe_definedness(request));
  for (const RecordedOutcome& other : test.recorded) {
    text.insert(text.size() - 1,
                fmt::format("- Recorded on {}: {}.\n", markdown_text(label_of(other)),
                            name_of(other.outcome)));
  }
  Case shown = test;
  shown.recorded.clear();
  text += is_api ? "## Calls\n\n"
                 : "## Kernel\n\nThe comment lines give the launch, the arguments and the expected "
                   "output. "
                   "A short list of values repeats.\n\n";
  std::vector<Elements> data_files = export_c(test, request).data_files;
  DataFiles names;
  if (!data_files.empty()) {
    shown.run().got.clear();
    names = name_data_files(
        shown, [&](const Elements& data) { return data_file_name(data_files.emplace_back(data)); });
    text += fmt::format("The data is in the folder `{}`, which belongs to this report.\n\n",
                        kDataFolder);
  }
  text += markdown_block("c", format_case(shown, names));
  if (seen && seen->explained) text += markdown_experiments(*seen->explained);
  if (seen) text += markdown_evidence(*seen);
  text +=
      "## To reproduce\n\n" + how_to_reproduce(test, request) + how_to_look_closer(test, request);
  text += fmt::format("<!-- {} -->\n", kExportMark);
  return {.files = {{request.stem + ".md", valid_utf8(text)}}, .data_files = std::move(data_files)};
}

}  // namespace clhunt::testcase
