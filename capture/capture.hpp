// A program goes in, and cases of its builds and launches come out. The program runs with the
// loader layer of layer/, which tells this process of each call before it forwards it.
// docs/capturing.md is the manual.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "capture/protocol.hpp"
#include "capture/source_reader.hpp"

namespace clhunt::capture {

inline constexpr uint64_t kDefaultDiskBytes = uint64_t{4} << 30;

struct Options {
  std::vector<std::string> command;
  std::filesystem::path out;
  std::vector<std::string> kernels;  // all if empty
  std::vector<uint64_t> launches;    // counted from 1 for each name; each kernel's first if empty
  uint64_t disk_bytes = kDefaultDiskBytes;
  bool keeps_stdout_free = false;  // the program's standard output goes to standard error
  SourceReader reader;
  std::function<void()> on_outlived;  // the program has ended, and clhunt waits for its children
};

enum class Fate : uint8_t {
  Finished,
  Failed,    // the driver gave an error
  InFlight,  // its process, or the capture, ended first
  Waiting,   // for an event or an earlier command, so it never started
};

struct Recorded {
  std::filesystem::path file;  // empty if there can be no case
  protocol::StepKind kind = protocol::StepKind::Launch;
  std::string kernel;   // empty for a step that concerns the whole program
  uint64_t number = 0;  // of a launch, among those of its name
  Fate fate = Fate::InFlight;
  int32_t code = 0;
  bool is_last = false;  // the last step before the program failed
  bool has_inputs = false;
  bool has_outputs = false;
  std::optional<protocol::Device> device;
  std::optional<std::string> full_options;  // where the file may not hold them all
};

// "launch 3 of blur", "a build"
std::string describe(const Recorded& step);

struct Ending {
  int code = 0;
  int signal = 0;
  bool was_killed = false;  // by clhunt, since it hung in the driver after an interrupt
  bool succeeded() const { return code == 0 && signal == 0; }
};

struct Report {
  Ending ending;
  std::filesystem::path folder;
  std::vector<Recorded> steps;  // in the order in which they began
  uint64_t launches = 0;
  uint64_t bytes = 0;
  std::vector<std::string> remarks;  // on what the cases lack, and why
  bool has_fault = false;            // of the machine or of clhunt; a remark names it
};

// Throws InputError if the folder cannot be made or the program cannot be started.
Report capture(const Options& options);

}  // namespace clhunt::capture
