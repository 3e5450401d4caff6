#include "diagnosis/experiments/notes.hpp"

#include <fmt/core.h>

#include "runner/shell_words.hpp"
#include "testcase/words.hpp"

namespace clhunt::diagnosis {
namespace {

constexpr std::string_view kNoCure = "none";

// `"-cl-opt-disable" "unroll loops" on PoCL 7.1`
std::string text_of_cures(const Evidence& evidence, std::string_view driver) {
  std::vector<std::string> words = evidence.cures();
  for (std::string& word : words) word = testcase::quote(word);
  if (words.empty() && !evidence.is_complete) return "";
  if (words.empty()) words.emplace_back(kNoCure);
  if (!driver.empty()) words.push_back(fmt::format("on {}", driver));
  return testcase::join_words(words);
}

std::optional<std::vector<std::string>> parse_cures(std::string_view text) {
  std::vector<std::string> cures;
  while (std::optional<std::string> cure = testcase::take_quoted(text)) {
    cures.push_back(std::move(*cure));
    text = testcase::trim(text);
  }
  if (cures.empty() && testcase::take_word(text) != kNoCure) return std::nullopt;
  return cures;
}

}  // namespace

std::vector<Note> notes_of(const Evidence& evidence, std::string_view driver) {
  return {{"severity", std::string(kSeverityNames.name(evidence.severity))},
          {"cures", text_of_cures(evidence, driver)},
          {"pass", evidence.pass.value_or("")}};
}

void note_evidence(Case& test, const Evidence& evidence, Title title, std::string_view driver) {
  if (title == Title::Replace || !find_note(test, "title")) {
    const std::string& text = evidence.result.title;
    set_note(test, "title", driver.empty() ? text : fmt::format("{}: {}", driver, text));
  }
  for (Note& note : notes_of(evidence, driver)) {
    if (note.text.empty()) {
      std::erase_if(test.notes, [&](const Note& old) { return old.key == note.key; });
    } else {
      set_note(test, note.key, std::move(note.text));
    }
  }
}

NotedEvidence noted_evidence(const Case& test) {
  return {kSeverityNames.parse(find_note(test, "severity").value_or("")),
          parse_cures(find_note(test, "cures").value_or("")), find_note(test, "pass")};
}

std::string debugger_command(const std::filesystem::path& case_file,
                             const std::vector<std::string>& selector) {
  const std::filesystem::path file =
      case_file.native().starts_with('-') ? "." / case_file : case_file;
  std::string command = "clhunt explain --gdb " + runner::shell_word(file.native());
  for (const std::string& word : selector) command += ' ' + runner::shell_word(word);
  return command;
}

}  // namespace clhunt::diagnosis
