#include "oracle/interpreter/run.hpp"

#include <fmt/core.h>

#include "oracle/interpreter/footprints.hpp"
#include "oracle/interpreter/group_sample.hpp"
#include "oracle/interpreter/scheduler.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// What one byte of the kernel's memory costs us, with its marks and its log of accesses.
constexpr double kSharedByteCost = 16;
constexpr double kPrivateByteCost = 2;
// A sample gets this share of the steps that a whole launch may take.
constexpr uint64_t kSampleShare = 8;

size_t local_bytes(const Argument& argument) {
  const auto* local = std::get_if<LocalArg>(&argument.value);
  return local != nullptr ? local->count * local->type.byte_size() : 0;
}

// Buffers and images cost only where they are touched, which the run itself watches. The rest is
// summed in floating point, since a kernel can declare sizes whose sum overflows.
void check_memory(const Bytecode& bytecode, const Invocation& invocation) {
  double shared = 0;
  for (const Slot& slot : bytecode.shared_slots) shared += static_cast<double>(slot.size);
  for (const Argument* each : invocation.arguments) {
    shared += static_cast<double>(local_bytes(*each));
  }
  auto per_item = static_cast<double>(bytecode.registers.size() * sizeof(Lane) + sizeof(WorkItem));
  for (const Slot& slot : bytecode.private_slots) {
    per_item += static_cast<double>(slot.size) * kPrivateByteCost + sizeof(Object);
  }
  const auto items = static_cast<double>(resident_items(bytecode, invocation.geometry));
  if (shared * kSharedByteCost + per_item * items >
      static_cast<double>(invocation.limits.memory_bytes)) {
    throw Fault(Problem::MemoryLimit,
                fmt::format("the run would need more than the memory limit of {} bytes",
                            invocation.limits.memory_bytes));
  }
}

void start_trace(Machine& machine) {
  const size_t expressions = machine.tree.exprs.size();
  machine.trace.statement_runs.resize(machine.tree.stmts.size());
  machine.trace.statement_turns.resize(machine.tree.stmts.size());
  machine.statement_runner.resize(machine.tree.stmts.size(), kSeveralItems);
  machine.trace.expression_ran.resize(expressions);
  machine.trace.constant_value.resize(expressions);
  machine.trace.first_value.resize(expressions);
  machine.expression_varied.resize(expressions);
}

Trace finish_trace(Machine& machine) {
  Trace& trace = machine.trace;
  for (size_t id = 0; id < trace.first_value.size(); ++id) {
    if (!machine.expression_varied[id]) trace.constant_value[id] = trace.first_value[id];
  }
  return std::move(trace);
}

// Calls of printf from different work-items may interleave, so only whole lines are fixed.
std::optional<std::vector<std::string>> printed_lines(const PrintLog& log) {
  if (!log.is_fixed || (log.has_partial_line && log.printers.size() > 1)) return std::nullopt;
  std::vector<std::string> lines;
  for (size_t start = 0; start < log.text.size(); start += lines.back().size() + 1) {
    lines.push_back(log.text.substr(start, log.text.find('\n', start) - start));
  }
  return lines;
}

Judgement completed_run(Machine& machine, const Invocation& invocation) {
  doubt_shared_writes(machine, invocation);
  Judgement judgement = machine.doubt ? judgement_of(flaw_of(*machine.doubt, machine.tree))
                                      : Judgement{.verdict = Verdict::Defined};
  judgement.has_output = true;
  collect_outputs(machine, invocation, judgement);
  if (machine.bytecode.has_printf && !machine.sample)
    judgement.printed = printed_lines(machine.printed);
  judgement.is_imprecise = judgement.is_imprecise || machine.sample;
  return judgement;
}

Judgement run_once(Machine& machine, const Invocation& invocation) {
  Judgement judgement;
  if (invocation.limits.trace) start_trace(machine);
  try {
    check_memory(machine.bytecode, invocation);
    run_launch(machine, bind_arguments(machine, invocation));
    if (machine.faults.empty() && !machine.must_rerun)
      judgement = completed_run(machine, invocation);
  } catch (const Fault& fault) {
    if (verdict_of(fault.problem) == Verdict::Undefined) machine.faults.add(fault);
    judgement = judgement_of(flaw_of(fault, machine.tree));
  }
  if (!machine.faults.empty()) {
    std::vector<Flaw> flaws = machine.faults.flaws(machine.tree);
    judgement = judgement_of(flaws.front());
    judgement.flaws = std::move(flaws);
  }
  if (machine.sample)
    judgement.sample = {machine.sample->size(), volume(machine.geometry.group_counts())};
  judgement.printf_calls = machine.printed.calls;
  const Sample share = judgement.sample.value_or(Sample{1, 1});
  judgement.printf_bytes = machine.printed.buffer_bytes * share.all_groups / share.groups;
  for (size_t i = 0; machine.shared_objects != 0 && i < invocation.arguments.size(); ++i) {
    Object& object = machine.objects[machine.bytecode.shared_slots.size() + i];
    judgement.bytes_reached.push_back(object.bytes_reached);
    judgement.stored = judgement.stored || (object.is_output() && object.written);
    if (invocation.limits.footprints) judgement.footprints.push_back(footprint_of(machine, object));
  }
  if (invocation.limits.trace) judgement.trace = finish_trace(machine);
  return judgement;
}

// How many groups would stay within the limit that the run has met. Nothing if one is too many.
std::optional<size_t> smaller_sample(const Machine& machine, Problem problem) {
  if (!machine.limits.may_sample || machine.groups_done == 0) return std::nullopt;
  if (problem == Problem::MemoryLimit) return std::max<size_t>(machine.groups_done / 8, 1);
  const bool one_group_is_to_blame =
      machine.steps - machine.steps_before_group > machine.limits.steps / 2;
  if (problem != Problem::StepLimit || one_group_is_to_blame) return std::nullopt;
  const uint64_t steps_of_one = machine.steps_before_group / machine.groups_done + 1;
  const size_t affordable = machine.limits.steps / kSampleShare / steps_of_one;
  const size_t tried =
      machine.sample ? machine.sample->size() : volume(machine.geometry.group_counts());
  return tried == 1 ? std::nullopt : std::optional(std::clamp<size_t>(affordable, 1, tried / 2));
}

}  // namespace

// What hindsight knows only grows, and a sample only shrinks, so the repeats come to an end.
Judgement run(const Bytecode& bytecode, const Invocation& invocation, SubGroupLayout layout) {
  Hindsight hindsight;
  uint64_t total_steps = 0;
  std::optional<size_t> sampled = invocation.sampled_groups;
  while (true) {
    Machine machine{.tree = invocation.tree,
                    .bytecode = bytecode,
                    .geometry = invocation.geometry,
                    .sub_group_layout = layout,
                    .limits = invocation.limits,
                    .rules = invocation.rules,
                    .unknowns = invocation.unknowns,
                    .hindsight = std::move(hindsight)};
    if (sampled) machine.sample = sample_groups(invocation.geometry, *sampled);
    if (const std::span<const size_t> chosen = invocation.limits.groups; !chosen.empty()) {
      machine.sample.emplace(chosen.begin(), chosen.end());
      machine.limits.may_sample = false;
    }
    Judgement judgement = run_once(machine, invocation);
    judgement.steps = machine.steps;
    judgement.total_steps = total_steps += machine.steps;
    const std::optional<size_t> smaller = smaller_sample(machine, judgement.problem);
    if (!smaller && !machine.must_rerun) return judgement;
    hindsight = std::move(machine.hindsight);
    if (smaller) {
      sampled = smaller;
      hindsight.contention.clear();  // it names epochs, which other groups now have
    }
  }
}

}  // namespace clhunt::oracle::interpreter
