#include "oracle/interpreter/run.hpp"

#include <fmt/core.h>

#include "oracle/interpreter/scheduler.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// What one byte of the kernel's memory costs us, with its marks and its log of accesses.
constexpr double kSharedByteCost = 16;
constexpr double kPrivateByteCost = 2;

size_t argument_bytes(const Argument& argument) {
  if (const Elements* memory = memory_of(argument)) return memory->byte_size();
  const auto* local = std::get_if<LocalArg>(&argument.value);
  return local != nullptr ? local->count * local->type.byte_size() : 0;
}

// In floating point, since a kernel can declare sizes whose sum overflows.
void check_memory(const Program& program, const Invocation& invocation) {
  double shared = 0;
  for (const Slot& slot : program.shared_slots) shared += static_cast<double>(slot.size);
  for (const Argument* each : invocation.arguments) {
    shared += static_cast<double>(argument_bytes(*each));
  }
  auto per_item = static_cast<double>(program.registers.size() * sizeof(Lane) + sizeof(WorkItem));
  for (const Slot& slot : program.private_slots) {
    per_item += static_cast<double>(slot.size) * kPrivateByteCost + sizeof(Object);
  }
  const auto items = static_cast<double>(resident_items(program, invocation.geometry));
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

Judgement run_once(Machine& machine, const Invocation& invocation) {
  Judgement judgement{.verdict = Verdict::Defined};
  if (invocation.limits.trace) start_trace(machine);
  try {
    check_memory(machine.program, invocation);
    run_launch(machine, bind_arguments(machine, invocation));
    collect_outputs(machine, invocation, judgement);
    if (machine.program.has_printf) judgement.printed = printed_lines(machine.printed);
  } catch (const Fault& fault) {
    judgement = judgement_of(fault, machine.tree);
  }
  judgement.steps = machine.steps;
  judgement.stored = std::ranges::any_of(
      machine.objects, [](const Object& object) { return object.is_output() && object.written; });
  if (invocation.limits.trace) judgement.trace = finish_trace(machine);
  return judgement;
}

}  // namespace

Judgement judgement_of(const Fault& fault, const syntax::Tree& tree) {
  return {.verdict = verdict_of(fault.problem),
          .problem = fault.problem,
          .reason = fault.what(),
          .line = fault.line,
          .file = fault.file < tree.files.size() ? tree.files[fault.file] : "",
          .work_item = fault.work_item,
          .shortfall = fault.shortfall};
}

// A run learns which atomics are contended only after some have given out their results. It is then
// repeated with that knowledge, which only grows, so the repeats come to an end.
Judgement run(const Program& program, const Invocation& invocation, SubGroupLayout layout) {
  Contention contention;
  while (true) {
    Machine machine{.tree = invocation.tree,
                    .program = program,
                    .geometry = invocation.geometry,
                    .sub_group_layout = layout,
                    .limits = invocation.limits,
                    .rules = invocation.rules,
                    .contention = std::move(contention)};
    Judgement judgement = run_once(machine, invocation);
    if (!machine.must_rerun) return judgement;
    contention = std::move(machine.contention);
  }
}

}  // namespace clhunt::oracle::interpreter
