// What `reduce` and `workaround` start from: one case that fails on one target.
#pragma once

#include "diagnosis/second_opinion.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {

struct FailingCase {
  Case test;
  runner::Target target;
  runner::Result failure;
  // Where a second opinion gave other values. `failure` may then be none.
  struct Dispute {
    diagnosis::Prepared prepared;
    diagnosis::Sides sides;
  };
  std::optional<Dispute> dispute;
};

struct FailingCaseOptions {
  std::string path;
  CaseOptions cases;
  TargetOptions target;
  JobsOption jobs;
  std::optional<Seconds> time;
  std::optional<uint64_t> repeat;

  void declare(Command& command);
  // The time counts from this call.
  diagnosis::MinimiseOptions minimise_options() const;
  // Says on standard error how the case ended. Nothing if the driver is not at fault.
  // With `against`, even an empty one, what the oracle cannot judge gets a second opinion.
  std::optional<FailingCase> load_and_run(const AgainstOptions* against = nullptr) const;
};

}  // namespace clhunt::tools
