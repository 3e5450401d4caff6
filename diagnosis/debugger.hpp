// Runs a case under gdb. The supervisor traces a worker already, so gdb cannot: the case runs in
// the sandbox first, and gdb then starts the same program outside it, with its requests in a file.
#pragma once

#include <list>

#include "diagnosis/examine.hpp"
#include "process/child.hpp"
#include "process/scratch_folder.hpp"

namespace clhunt::runner {
struct Step;
}

namespace clhunt::diagnosis {

class Debugger {
 public:
  // Examines the case, so gdb is given no launch that `examine` would not make.
  Debugger(const runner::Target& target, runner::Limits limits, const Prepared& prepared);

  const runner::Result& result() const { return result_; }
  // False if the case never reached a driver on this machine.
  bool can_start() const { return !recordings_.empty(); }
  // A crash is run at once. Otherwise gdb waits, so that breakpoints can be set.
  bool runs_at_once() const { return result_.outcome == Outcome::Crash; }
  // Hands the terminal to gdb until it ends. Throws InputError if gdb is not installed.
  void start() const;

 private:
  // One program that ran in a sandbox.
  struct Recording {
    process::Command program;
    process::ScratchFolder copy;  // of its scratch folder, with the requests
    size_t requests = 0;
  };
  void record(const runner::Step& step, std::string_view request);

  std::list<Recording> recordings_;
  runner::Result result_;
};

}  // namespace clhunt::diagnosis
