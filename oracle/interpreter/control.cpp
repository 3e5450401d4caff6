#include <utility>

#include "oracle/interpreter/handlers.hpp"
#include "oracle/interpreter/machine.hpp"

namespace clhunt::oracle::interpreter::op {

const Instruction* jump(const Instruction& in, WorkItem& item) {
  check_steps(*item.machine);
  return &in + in.jump;
}

const Instruction* iterate(const Instruction& in, WorkItem& item) {
  check_steps(*item.machine);
  ++item[in.a].bits;
  return &in + 1;
}

const Instruction* call(const Instruction& in, WorkItem& item) {
  check_steps(*item.machine);
  item.calls.push_back(&in);
  return &in + in.jump;
}

const Instruction* leave(const Instruction& /*unused*/, WorkItem& item) {
  const Instruction* caller = item.calls.back();
  item.calls.pop_back();
  return caller + 1;
}

const Instruction* stop(const Instruction& /*unused*/, WorkItem& item) {
  check_steps(*item.machine);
  return nullptr;
}

const Instruction* fail(const Instruction& in, WorkItem& item) {
  throw Fault(item.machine->bytecode.faults[in.immediate]);
}

const Instruction* trace_statement(const Instruction& in, WorkItem& item) {
  Machine& machine = *item.machine;
  item.statement = in.immediate;
  ++machine.trace.statement_runs[in.immediate];
  if (std::exchange(machine.statement_runner[in.immediate], item.number) != item.number) {
    ++machine.trace.statement_turns[in.immediate];
  }
  --machine.steps;  // tracing must not change the verdict
  return &in + 1;
}

const Instruction* trace_value(const Instruction& in, WorkItem& item) {
  Machine& machine = *item.machine;
  --machine.steps;
  machine.trace.expression_ran[in.immediate] = true;
  const std::span<const Lane> lanes(&item[in.a], in.width);
  std::vector<uint64_t>& first = machine.trace.first_value[in.immediate];
  const bool is_exact = std::ranges::all_of(lanes, &Lane::is_exact);
  if (is_exact && first.empty()) {
    for (const Lane& lane : lanes) first.push_back(lane.bits);
  }
  if (!is_exact || !std::ranges::equal(lanes, first, {}, &Lane::bits)) {
    machine.expression_varied[in.immediate] = true;
  }
  return &in + 1;
}

}  // namespace clhunt::oracle::interpreter::op
