#include "capture/capture.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "diagnosis/captured.hpp"
#include "runner/error_codes.hpp"
#include "runner/shell_words.hpp"
#include "testcase/enum_names.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

using capture::Fate;
using capture::Recorded;

constexpr size_t kCapturedCasesShown = 20;
constexpr size_t kNextCommandsShown = 4;

struct CaptureOptions {
  std::string out;
  std::vector<std::string> command;
  std::vector<std::string> kernels;
  std::vector<std::string> launches;
  std::optional<uint64_t> disk_mebibytes;
  bool json = false;
};

uint64_t parse_launch_number(const std::string& text) {
  uint64_t number = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number == 0)
    throw InputError("--launch: '" + text + "' is not a whole number from 1 up");
  return number;
}

// Prints the commands that go on from a capture.
class NextCommands {
 public:
  std::string for_case(const Recorded& step) {
    const bool has_failed = step.fate == Fate::InFlight || step.fate == Fate::Failed;
    return command(has_failed ? "reduce" : "run", step.file, step) +
           (step.full_options ? " --options " + runner::shell_word(*step.full_options) : "");
  }

  std::string command(const char* name, const std::string& path, const Recorded& step) {
    std::string text = fmt::format("clhunt {} {}{}", name, path.starts_with('-') ? "./" : "",
                                   runner::shell_word(path));
    if (!step.device) return text;
    std::string& target = targets_[{step.device->library, step.device->name}];
    if (target.empty()) {
      for (const std::string& word : diagnosis::selector_for(*step.device))
        target += ' ' + runner::shell_word(word);
    }
    return text + target;
  }

 private:
  std::map<std::pair<std::string, std::string>, std::string> targets_;
};

std::string fate_of(const Recorded& step) {
  const bool lacks_inputs = step.kind == capture::protocol::StepKind::Launch && !step.has_inputs;
  const std::string lack = lacks_inputs && !step.file.empty() ? ", without its input data" : "";
  switch (step.fate) {
    case Fate::InFlight: return " was in flight" + lack;
    case Fate::Waiting:
      return " never started: it waited for an event or an earlier command" + lack;
    case Fate::Failed:
      // Drivers end an event with -1 for any reason; the name of that code would mislead.
      return " failed with " + (step.code == -1 ? "status -1" : runner::error_name(step.code)) +
             lack;
    case Fate::Finished: break;
  }
  return std::string(step.is_last ? " was the last to finish" : "") + lack +
         (step.has_outputs ? ", with its outputs" : "");
}

std::string ending_of(const capture::Ending& ending) {
  const char* signal = ::sigabbrev_np(ending.signal);
  return (ending.signal == 0  ? fmt::format("ended with status {}", ending.code)
          : signal != nullptr ? fmt::format("was ended by SIG{}", signal)
                              : fmt::format("was ended by signal {}", ending.signal)) +
         (ending.was_killed ? ", after clhunt had killed a process that stayed in the driver" : "");
}

// The steps that may explain how the program ended, the likeliest first.
std::vector<Recorded> suspects_in(const capture::Report& report) {
  const auto with = [&](const auto& test) {
    std::vector<Recorded> found;
    std::ranges::copy_if(report.steps, std::back_inserter(found),
                         [&](const Recorded& step) { return !step.file.empty() && test(step); });
    return found;
  };
  std::vector<Recorded> found =
      with([](const Recorded& step) { return step.fate == Fate::InFlight; });
  if (!found.empty() || report.ending.succeeded()) return found;
  found = with([](const Recorded& step) { return step.fate == Fate::Failed; });
  std::ranges::reverse(found);
  return found.empty() ? with([](const Recorded& step) { return step.is_last; }) : found;
}

void print_next_commands(const capture::Report& report, const std::vector<Recorded>& cases) {
  std::vector<Recorded> suspects = suspects_in(report);
  const auto device_name = [](const Recorded& step) {
    return step.device ? step.device->name : "";
  };
  const auto needs_own_command = [&](const Recorded& step) {
    return step.full_options || device_name(step) != device_name(cases.front());
  };
  if (suspects.empty() && std::ranges::any_of(cases, needs_own_command)) suspects = cases;
  NextCommands next;
  print_err("Next:\n");
  if (suspects.empty()) print_err("  {}\n", next.command("run", report.folder, cases.front()));
  for (size_t at = 0; at < std::min(suspects.size(), kNextCommandsShown); ++at)
    print_err("  {}\n", next.for_case(suspects[at]));
}

void print_capture_summary(const std::string& program, const capture::Report& report,
                           const std::vector<Recorded>& cases) {
  print_err("\n{} {}. Launches seen: {}. Cases written: {} ({}).\n", program,
            ending_of(report.ending), report.launches, cases.size(),
            report.bytes < (1 << 20)
                ? fmt::format("{} KiB", report.bytes >> 10)
                : fmt::format("{:.1f} MiB", static_cast<double>(report.bytes) / (1 << 20)));
  size_t plain = 0;
  for (const Recorded& step : report.steps) {
    if (step.fate == Fate::Finished && !step.is_last && ++plain > kCapturedCasesShown) continue;
    print_err("  {}: {}{}\n", step.file.empty() ? "no case" : step.file.string(), describe(step),
              fate_of(step));
  }
  if (plain > kCapturedCasesShown) print_err("  and {} more\n", plain - kCapturedCasesShown);
  if (!report.ending.succeeded() && !report.steps.empty() &&
      std::ranges::count(report.steps, Fate::InFlight, &Recorded::fate) == 0)
    print_err("Nothing that clhunt followed was in flight.\n");
  for (const std::string& remark : report.remarks) print_err("{}.\n", remark);
  if (cases.empty()) return;
  print_err("The files hold the application's data and source, and only you can read them.\n");
  print_next_commands(report, cases);
}

Json captured_json(const Recorded& step) {
  constexpr EnumNames<capture::protocol::StepKind, 4> kKinds{
      {"build", "binary", "create-kernel", "launch"}};
  constexpr EnumNames<Fate, 4> kStates{{"finished", "failed", "in-flight", "waiting"}};
  return {{"case", step.file.string()},
          {"kernel", step.kernel},
          {"finished", step.fate == Fate::Finished},
          {"step", kKinds.name(step.kind)},
          {"launch", step.number != 0 ? Json(step.number) : Json()},
          {"state", kStates.name(step.fate)},
          {"inputs", step.has_inputs},
          {"outputs", step.has_outputs}};
}

Exit capture_program(const CaptureOptions& given) {
  syntax::Frontend frontend;
  capture::Options options{
      .command = given.command,
      .out = given.out,
      .kernels = given.kernels,
      .keeps_stdout_free = given.json,
      .reader = diagnosis::source_reader(frontend),
      .on_outlived = [] { print_err("Waiting for processes that still use OpenCL\n"); }};
  for (const std::string& text : given.launches)
    options.launches.push_back(parse_launch_number(text));
  if (const std::optional<uint64_t> disk = given.disk_mebibytes) {
    if (*disk == 0 || *disk > UINT32_MAX) throw InputError("--disk takes a positive number of MiB");
    options.disk_bytes = *disk << 20;
  }
  const capture::Report report = capture::capture(options);

  std::vector<Recorded> cases = report.steps;
  std::erase_if(cases, [](const Recorded& step) { return step.file.empty(); });
  for (const Recorded& step : cases) {
    if (given.json) print_json(captured_json(step));
  }
  print_capture_summary(given.command.front(), report, cases);
  const capture::Ending& ending = report.ending;
  if (!ending.succeeded())
    return static_cast<Exit>(ending.signal != 0 ? 128 + ending.signal : ending.code);
  return report.has_fault ? Exit::BadInput : cases.empty() ? Exit::NothingToDo : Exit::Done;
}

}  // namespace

void declare_capture(Command& root) {
  Command command =
      root.subcommand("capture", "Run a program, and write its builds and launches as cases",
                      "clhunt capture --out bug -- ./my-app input.png");
  const auto options = std::make_shared<CaptureOptions>();
  command.program("PROGRAM", options->command, "After --: the program and its arguments");
  command.required_option("--out DIR", options->out,
                          "Where the cases go; if it is not empty, a new folder in it");
  command.option("--kernel NAME", options->kernels, "Follow only the launches of this kernel");
  command.option("--launch N", options->launches,
                 "Keep each kernel's launch with this number, instead of its first");
  command.option("--disk MIB", options->disk_mebibytes,
                 fmt::format("The limit on the size of the files (default {})",
                             capture::kDefaultDiskBytes >> 20));
  declare_json(command, options->json);
  command.action([options] { return capture_program(*options); });
}

}  // namespace clhunt::tools
