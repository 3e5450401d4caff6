// What goes along with a failing case to whoever mends the driver: notes in its header, the
// driver's dumps, and the way into a debugger.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "diagnosis/experiments/evidence.hpp"
#include "diagnosis/experiments/lab.hpp"

namespace clhunt::diagnosis {

enum class Title : uint8_t { Replace, KeepPresent };

// @severity, @cures and @pass. One that has nothing to say has an empty text. `driver`, such as
// "PoCL 7.1", is named beside the cures if it is given.
std::vector<Note> notes_of(const Evidence& evidence, std::string_view driver = {});

// Sets those three and @title, which starts with the driver if that is given.
void note_evidence(Case& test, const Evidence& evidence, Title title = Title::Replace,
                   std::string_view driver = {});

struct NotedEvidence {
  std::optional<Severity> severity;
  std::optional<std::vector<std::string>> cures;  // nothing if they were not measured
  std::optional<std::string> pass;
};
NotedEvidence noted_evidence(const Case& test);

enum class Reach : uint8_t { Build, Launch };

// Runs the subject once more, and writes the code that the driver made of it into `folder`: a few
// megabytes at most. Files of the same names are replaced. Gives none, and makes no folder, if the
// table knows no dumps for the driver.
std::vector<std::filesystem::path> keep_dumps(Lab& lab, const Subject& subject,
                                              const std::filesystem::path& folder,
                                              Reach reach = Reach::Launch);

// For a shell. `selector` is a target's, not yet quoted.
std::string debugger_command(const std::filesystem::path& case_file,
                             const std::vector<std::string>& selector);

}  // namespace clhunt::diagnosis
