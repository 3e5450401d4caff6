// In a kernel of one call: which of its results a lane of the output holds, and for what operands.
#pragma once

#include <optional>
#include <vector>

#include "diagnosis/experiments/single_call.hpp"
#include "oracle/builtins/pure/builtin.hpp"
#include "oracle/judgement.hpp"
#include "runner/result.hpp"
#include "testcase/case.hpp"

namespace clhunt::diagnosis {

struct TracedOperand {
  Scalar scalar = Scalar::Int;
  // Those that the result's lane depends on. Empty if the oracle has no exact value.
  std::vector<uint64_t> lanes;
};

struct TracedLane {
  bool is_second_result = false;  // that `frexp` and its kin store through their pointer
  Scalar scalar = Scalar::Int;    // of the result; after an as_type, the output has another
  std::vector<TracedOperand> operands;
};

// Null for anything but a pure built-in function.
const oracle::Builtin* builtin_called(const syntax::Tree& tree, const syntax::Expr& expression);

class CallTrace {
 public:
  // The tree, the run and the device must outlive it.
  CallTrace(const syntax::Tree& tree, syntax::DeclId kernel, const SingleCall& call,
            const KernelRun& run, const Capabilities& device);

  // Nothing unless the call's result is known to reach that lane unchanged.
  std::optional<TracedLane> trace(const runner::Mismatch& wrong);

 private:
  struct Route {
    bool is_second_result = false;
    size_t lane = 0;
  };
  std::optional<Route> route_into(syntax::DeclId place, size_t lane, int depth) const;
  std::optional<Route> route_from(syntax::ExprId value, size_t lane, int depth) const;
  const oracle::Trace* run_of_writer(const runner::Mismatch& wrong);

  const syntax::Tree& tree_;
  syntax::DeclId kernel_;
  syntax::ExprId call_;
  const KernelRun& run_;
  const Capabilities& device_;
  size_t traceable_items_ = 0;
  std::vector<oracle::Judgement> items_;  // each run alone, as far as they were needed
};

}  // namespace clhunt::diagnosis
