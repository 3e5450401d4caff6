// In: a case with its launch and arguments. Out: files that need nothing of clhunt.
// A format is one file in this folder and one row of kExportFormats.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

// What experiments have shown of a failure.
struct Explained {
  bool is_minor = false;
  FailureRate rate;
  std::vector<std::string> cures;
  std::vector<std::string> no_cures;
  std::optional<std::string> pass;         // disabling it alone cures the failure
  std::vector<std::string> dump_settings;  // NAME=VALUE, as words for a shell
};

// How the case ended on one driver.
struct Observation {
  std::string target;  // "PoCL 3.1"
  Outcome outcome = Outcome::Pass;
  Phase phase = Phase::Release;
  std::string title;
  std::vector<std::string> mismatches;  // "out[3]: expected 6, got 3"
  std::vector<std::string> frames;
  std::string log;
  std::vector<std::pair<std::string, std::string>> properties;  // of the device
  std::optional<Explained> explained;
  // How to reach the driver again, as words for a shell.
  std::vector<std::string> selector;     // clhunt's options
  std::vector<std::string> setup;        // NAME=VALUE, for any other program
  std::optional<uint32_t> device_index;  // under that setup; none for an offline compiler
};

enum class Definedness : uint8_t { NotChecked, Defined, Undefined, Unknown };

struct ExportRequest {
  std::string stem = "case";  // of the file names
  std::optional<Observation> observation;
  Definedness definedness = Definedness::NotChecked;  // the oracle's verdict
  std::string reason;                                 // for it, unless it is Defined
};

struct ExportedFile {
  std::string name;
  std::string text;
};

struct Export {
  std::vector<ExportedFile> files;   // the main one first; it finds the others beside it
  std::vector<std::string> caveats;  // what the format cannot keep
  std::vector<Elements> data_files;  // that the files name, each by its data_file_name
  Privacy privacy = Privacy::Usual;
};

// Every exported file says so in a comment, by which a later export tells it from a user's file.
inline constexpr std::string_view kExportMark = "Exported by clhunt.";
inline bool is_export(std::string_view contents) {
  return contents.find(kExportMark) != std::string_view::npos;
}

// The shell command that builds the C export and runs it on the driver that was observed.
std::string c_export_command(const ExportRequest& request);
// The lines of its opening comment that give that command.
std::string c_instructions(const ExportRequest& request);

// Each throws InputError if the format cannot express the case.
Export export_c(const Case& test, const ExportRequest& request);
Export export_piglit(const Case& test, const ExportRequest& request);
Export export_sim(const Case& test, const ExportRequest& request);
Export export_markdown(const Case& test, const ExportRequest& request);

struct ExportFormat {
  std::string_view name;
  Export (*write)(const Case&, const ExportRequest&);
  bool reports_a_run;
};

inline constexpr std::array<ExportFormat, 4> kExportFormats = {
    {{"c", export_c, false},
     {"piglit", export_piglit, false},
     {"sim", export_sim, false},
     {"markdown", export_markdown, true}}};

}  // namespace clhunt::testcase
