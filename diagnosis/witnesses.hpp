// A wrong value that came through SPIR-V may be the producer's fault or the driver's. Other drivers
// are asked to run the same module.
#pragma once

#include <span>

#include "runner/runner.hpp"

namespace clhunt::diagnosis {

// For one thread at a time.
class Witnesses {
 public:
  // They are the `named` targets, and the installed CPU drivers that take SPIR-V.
  Witnesses(runner::Target target, std::span<const runner::Target> named, runner::Limits limits);

  // Adds what they say to the title of a wrong result, and blames the producer if all that can run
  // the module give the same wrong values. Other results stay as they are.
  void weigh(const Case& test, runner::Result& result);

 private:
  void summon(runner::Target witness);

  runner::Target target_;
  runner::Limits limits_;
  std::vector<runner::Runner> runners_;
  bool has_sought_installed_ = false;
};

}  // namespace clhunt::diagnosis
