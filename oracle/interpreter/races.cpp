#include "oracle/interpreter/races.hpp"

#include <fmt/core.h>

namespace clhunt::oracle::interpreter {
namespace {

bool overlaps(const PendingCopy& copy, const Address& address, size_t size) {
  if (copy.object != address.object || address.offset + size <= copy.offset) return false;
  const size_t distance = address.offset > copy.offset ? address.offset - copy.offset : 0;
  const size_t next = distance / copy.stride + (distance % copy.stride < copy.element_size ? 0 : 1);
  return next < copy.count && copy.offset + next * copy.stride < address.offset + size;
}

bool stores_what_is_there(const Address& address, const Reach& reach) {
  if (reach.stored.empty() || address.object->open) return false;
  const size_t size = reach.size / (reach.stored.size() == 3 ? 4 : reach.stored.size());
  for (size_t i = 0; i < reach.stored.size(); ++i) {
    const Lane held = address.object->storage.load(address.offset + i * size, size, 0);
    if (!held.is_exact() || held != reach.stored[i]) return false;
  }
  return true;
}

// `describe_other` is only called for a race that has not been met before.
template <typename DescribeOther>
void report_race(WorkItem& item, const Address& address, const Reach& reach, const Conflict& other,
                 const DescribeOther& describe_other) {
  Machine& machine = *item.machine;
  const bool both_write = is_write(reach.kind) && is_write(other.kind);
  const bool is_harmless = both_write && stores_what_is_there(address, reach);
  if (machine.faults.repeats(Problem::DataRace, reach.line, other.access.line, is_harmless)) return;
  const std::string reason =
      fmt::format("data race: {} of {} at offset {} is not ordered with {}{}{}", noun_for(reach),
                  address.object->name, address.offset, describe_other(),
                  reach.is_lane_store ? " (a store to a lane rewrites the whole vector)" : "",
                  is_harmless ? ", though both write the same value" : "");
  if (machine.met_sub_group_barrier) {
    throw Fault(Problem::Unsupported, reason + ", unless a sub-group barrier orders them");
  }
  Fault fault(Problem::DataRace, reason);
  fault.other_line = other.access.line;
  fault.both_write = both_write;
  fault.is_in_group = address.object->fence == Fence::Local;
  fault.looks_harmless = is_harmless;
  report(item, std::move(fault));
}

}  // namespace

std::string_view noun_for(const Reach& reach) {
  constexpr std::array<std::string_view, 4> kNouns = {"a read", "a write", "an atomic read",
                                                      "an atomic write"};
  return kNouns.at(static_cast<size_t>(reach.kind));
}

Access access_by(const WorkItem& item, const Object& object, int line) {
  const Machine& machine = *item.machine;
  return {machine.group.epochs[static_cast<size_t>(object.fence)], item.number, line,
          machine.fork != nullptr};
}

void check_race(WorkItem& item, const Address& address, const Reach& reach, const Access& now) {
  Machine& machine = *item.machine;
  Object& object = *address.object;
  if (!object.written || machine.limits.overlook_faults) return;
  const uint32_t start = machine.group.start_epoch;
  const auto conflict =
      object.log.find_conflict(reach.kind, address.offset, reach.size, {now, start});
  if (object.is_vaguely_read || (conflict && (now.is_uncertain || conflict->access.is_uncertain))) {
    if (!machine.doubt) {
      Fault& fault = machine.doubt.emplace(
          Problem::Imprecise,
          fmt::format("{} of {} may race with {}: that depends on an open value", noun_for(reach),
                      object.name,
                      conflict ? fmt::format("{} on line {}", noun_for({.kind = conflict->kind}),
                                             int{conflict->access.line})
                               : "a read"));
      locate(fault, item);
    }
    open_object(machine, object, Cause::Scheduling);
  } else if (conflict) {
    report_race(item, address, reach, *conflict, [&] {
      return fmt::format(
          "{} by {} on line {}", noun_for({.kind = conflict->kind}),
          conflict->access.epoch >= start ? "a work-item of the group" : "another group",
          int{conflict->access.line});
    });
  }
  for (const PendingCopy& copy : machine.copies) {
    if ((copy.writes || is_write(reach.kind)) && overlaps(copy, address, reach.size)) {
      if (now.is_uncertain) throw Fault(Problem::Imprecise, "an open access may race with a copy");
      report_race(item, address, reach, {AccessKind::Read, {.line = copy.line}},
                  [&] { return fmt::format("the copy begun on line {}", copy.line); });
    }
  }
}

}  // namespace clhunt::oracle::interpreter
