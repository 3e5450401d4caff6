#include "oracle/interpreter/machine.hpp"

#include <fmt/core.h>

namespace clhunt::oracle::interpreter {

NumericType shape_of(const syntax::Type& type) {
  using enum syntax::TypeKind;
  if (type.kind == Numeric || type.kind == Bool || type.kind == Atomic) return type.numeric;
  return {type.size == 4 ? Scalar::UInt : Scalar::ULong, 1};
}

Value WorkItem::read(const Operand& operand) const {
  Value value(shape_of(*operand.type));
  std::copy_n(&registers[operand.where], value.width(), value.lanes().begin());
  for (const Lane& lane : value.lanes()) {
    if (lane.kind == Lane::Kind::Uninitialised) reject_inexact(lane, "a built-in function");
  }
  return value;
}

void WorkItem::write(Register where, const Value& value) {
  std::ranges::copy(value.lanes(), &registers[where]);
}

void reject_inexact(const Lane& lane, std::string_view use) {
  const std::string origin = lane.line > 0 ? fmt::format(" (from line {})", lane.line) : "";
  if (lane.kind == Lane::Kind::Uninitialised) {
    throw Fault(Problem::Uninitialised,
                fmt::format("an uninitialised value{} reaches {}", origin, use));
  }
  if (lane.is_open()) {
    throw Fault(lane.is_indeterminate() ? Problem::UnspecifiedValue : Problem::Imprecise,
                fmt::format("{}{} reaches {}", describe(lane.cause), origin, use));
  }
  throw Fault(Problem::Imprecise,
              fmt::format("a value that differs between devices reaches {}", use));
}

void locate(Fault& fault, const WorkItem& item) {
  fault.line = item.current->line;
  fault.file = item.current->file;
  fault.statement = item.statement;
  if (!fault.work_item && !item.machine->unknowns.launch()) fault.work_item = item.global_id;
}

void report(WorkItem& item, Fault fault) {
  Machine& machine = *item.machine;
  if (machine.limits.overlook_faults) return;
  if (!machine.limits.all_flaws || machine.fork != nullptr) throw Fault(std::move(fault));
  locate(fault, item);
  machine.faults.add(fault);
}

void doubt(WorkItem& item, const Lane& value, std::string_view risk) {
  if (item.machine->doubt) return;
  const Lane open = opaque(value, 0);
  const std::string origin = open.line > 0 ? fmt::format(" (from line {})", open.line) : "";
  locate(item.machine->doubt.emplace(Problem::Imprecise,
                                     fmt::format("{}{} {}", describe(open.cause), origin, risk)),
         item);
}

void check_footprint(const Machine& machine) {
  size_t bytes = 0;
  for (const Object& object : std::span(machine.objects).first(machine.shared_objects)) {
    bytes += object.storage.footprint() + object.log.footprint();
  }
  if (bytes > machine.limits.memory_bytes) {
    throw Fault(Problem::MemoryLimit,
                fmt::format("the run would need more than the memory limit of {} bytes",
                            machine.limits.memory_bytes));
  }
}

void reject_step_limit(const Machine& machine) {
  throw Fault(Problem::StepLimit,
              fmt::format("the step limit of {} was reached", machine.limits.steps));
}

}  // namespace clhunt::oracle::interpreter
