// A case is a kernel with its launch and its expected output, or a host-API program. The generator
// writes cases, the runner runs them, the reducer shrinks them and a corpus stores them.
// docs/case-format.md has the text form.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "testcase/api/program.hpp"
#include "testcase/argument.hpp"
#include "testcase/expectation.hpp"
#include "testcase/outcome.hpp"
#include "testcase/privacy.hpp"

namespace clhunt {

// One to three sizes each. An empty list was not given.
struct Launch {
  std::vector<size_t> global;
  std::vector<size_t> local;
  std::vector<size_t> offset;
  // An empty `local` is then not left to inference: the driver gets a null pointer, and chooses.
  bool allows_null_local = false;

  bool has_null_local() const { return allows_null_local && local.empty(); }
  bool operator==(const Launch&) const = default;
};

// How the source becomes a program.
enum class BuildRoute : uint8_t {
  Direct,           // clBuildProgram
  CompileThenLink,  // clCompileProgram, then clLinkProgram
  ThroughBinary,    // built, then built again from its own binary
};

// How often a failure showed, where it does not show in every run.
struct FailureRate {
  uint32_t failures = 0;
  uint32_t runs = 0;
  bool operator==(const FailureRate&) const = default;
};

// How the case ended on one driver when it was put into a corpus.
struct RecordedOutcome {
  std::string driver;
  std::string version;
  Outcome outcome = Outcome::Pass;
  std::string signature;
  std::string hardware;  // the one processor or device that it holds for; empty for all others
  std::optional<FailureRate> rate;
  bool compared = false;  // a pass that is known to rest on compared output
  bool operator==(const RecordedOutcome&) const = default;
};

// A header line that does not affect the run: `origin`, `title`, and keys unknown to this version.
struct Note {
  std::string key;
  std::string text;
  bool operator==(const Note&) const = default;
};

struct KernelRun {
  std::string source;  // everything below the header
  std::string kernel;
  std::string options;
  BuildRoute route = BuildRoute::Direct;
  Launch launch;
  std::vector<Argument> arguments;
  std::vector<Expectation> expectations;
  // The lines that printf must write, in any order. Not compared where absent.
  std::optional<std::vector<std::string>> printed;
  // Names that the device must have in Capabilities::features.
  std::vector<std::string> requirements;
  int source_line = 1;  // the line of the file on which `source` starts
  // What an application got from this launch. It never decides an outcome.
  std::vector<Output> got;
  // Private if the case's file or one of its data files is. What is made from it is then too.
  Privacy privacy = Privacy::Usual;
  // A SPIR-V binary that is built instead of the source, which then only names the parameters.
  std::string module;

  bool operator==(const KernelRun&) const = default;
};

struct HostRun {
  api::HostProgram program;
  std::string source;  // the text that `program` was read from, with its comments
  int source_line = 1;

  bool operator==(const HostRun& other) const { return source == other.source; }
};

struct Case {
  std::variant<KernelRun, HostRun> body;
  // For a failure that needs a used worker: these run first, in order, in a new one. All are
  // kernels, and have no earlier cases themselves.
  std::vector<Case> earlier;
  std::vector<RecordedOutcome> recorded;
  std::vector<Note> notes;
  std::string preamble;  // comments above the header

  bool is_kernel() const { return std::holds_alternative<KernelRun>(body); }
  // Throws InputError for a host-API program.
  const KernelRun& run() const;
  KernelRun& run();
  const api::HostProgram* host() const;  // null for a kernel
  const std::string& source() const;
  Privacy privacy() const { return is_kernel() ? run().privacy : Privacy::Usual; }

  bool operator==(const Case&) const = default;
};

// "PoCL 7.1", or "PoCL 7.1 (Xeon)".
std::string label_of(const RecordedOutcome& recorded);

const Argument* find_argument(const KernelRun& test, std::string_view name);
const Expectation* find_expectation(const KernelRun& test, std::string_view name);
// The text of the first note with this key, or nothing.
std::optional<std::string> find_note(const Case& test, std::string_view key);
void set_note(Case& test, std::string_view key, std::string text);

}  // namespace clhunt
