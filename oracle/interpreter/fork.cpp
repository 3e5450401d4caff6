#include "oracle/interpreter/fork.hpp"

#include <fmt/core.h>

#include <utility>

#include "oracle/interpreter/joins.hpp"
#include "oracle/interpreter/journal.hpp"
#include "oracle/values/integer_bounds.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// A loop whose exit is open forks once a trip. Its first trips are followed one by one, which keeps
// its counter known; after that, whatever a trip changes is made open, until nothing more changes.
constexpr size_t kTripsFollowed = 70;
constexpr size_t kForksFollowed = 300;
constexpr size_t kMostNestedForks = 400;
constexpr size_t kMostForks = 20'000;
constexpr uint64_t kStepsToRemember = 50;
constexpr size_t kBytesToRemember = 4 * sizeof(Snapshot);  // it is copied for each side

}  // namespace

// What a work-item has besides memory.
struct Position {
  std::vector<Lane> registers;
  std::vector<const Instruction*> calls;
  std::vector<Promise> promises;

  static Position of(const WorkItem& item) { return {item.registers, item.calls, item.promises}; }
  void restore(WorkItem& item) const {
    item.registers = registers;
    item.calls = calls;
    item.promises = promises;
  }
};

class Fork {
 public:
  Fork(const Instruction& branch, WorkItem& item, const Lane& condition)
      : branch_(branch),
        item_(item),
        machine_(*item.machine),
        condition_(condition),
        outer_(machine_.fork),
        outermost_(outer_ == nullptr ? this : outer_->outermost_),
        depth_(outer_ == nullptr ? 0 : outer_->depth_ + 1) {}
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;
  ~Fork() { machine_.fork = outer_; }

  // Null if an enclosing fork already covers all that could follow.
  const Instruction* explore() {
    machine_.steps += kStepsToRemember + item_.registers.size();
    check_steps(machine_);
    if (depth_ > kMostNestedForks || ++outermost_->forks_ > kMostForks) {
      reject_inexact(condition_, "too many branches to follow");
    }
    if (const Fork* last = last_trip_to_widen_from(); last != nullptr && !widen_from(*last)) {
      return nullptr;
    }
    start_ = Position::of(item_);
    const Instruction* const first_end = follow(false);
    const Position first = Position::of(item_);
    const Journal first_journal = std::exchange(journal_, {});
    const std::vector<Snapshot> first_memory = as_they_are_now(first_journal, {});
    first_journal.undo();
    start_.restore(item_);

    const Instruction* const second_end = follow(true);
    const std::vector<Snapshot> second_memory = as_they_are_now(first_journal, journal_);
    journal_.undo();
    machine_.fork = outer_;
    for (const Snapshot& each : second_memory) {
      interpreter::remember(item_, *each.object, each.offset, each.bytes.size());
    }

    for (const Snapshot& each : first_end != nullptr ? first_memory : second_memory) each.restore();
    if (second_end == nullptr) {
      first.restore(item_);
    } else if (first_end != nullptr) {
      blend_with(first.registers, second_memory);
    }
    forget_uncertain_uses();
    return first_end != nullptr ? first_end : second_end;
  }

  void remember(Object& object, size_t offset, size_t size) {
    const size_t before = journal_.snapshots().size();
    journal_.remember(object, offset, size);
    machine_.steps += kStepsToRemember + size;
    if (journal_.snapshots().size() == before) return;
    outermost_->journal_bytes_ += kBytesToRemember + 6 * size;
    if (outermost_->journal_bytes_ > machine_.limits.memory_bytes) {
      throw Fault(Problem::MemoryLimit, "too much memory is written on one side of an open branch");
    }
  }

 private:
  static std::vector<Snapshot> as_they_are_now(const Journal& one, const Journal& other) {
    std::vector<Snapshot> now;
    for (const Journal* journal : {&one, &other}) {
      for (const Snapshot& each : journal->snapshots()) now.push_back(each.again());
    }
    return now;
  }

  // Runs one side up to the join, and gives the instruction there.
  const Instruction* follow(bool jumps) {
    const std::vector<Instruction>& code = machine_.bytecode.code;
    if (machine_.joins.empty()) machine_.joins = find_joins(code);
    const Instruction* const join = code.data() + machine_.joins[&branch_ - code.data()];
    const size_t depth = item_.calls.size();
    machine_.fork = this;
    assume(jumps);
    const Instruction* next = &branch_ + (jumps ? branch_.jump : 1);
    while (next != nullptr && item_.calls.size() >= depth &&
           (next != join || item_.calls.size() != depth)) {
      item_.current = next;
      next = next->run(*next, item_);
      ++machine_.steps;
    }
    if (item_.waiting_at != nullptr) {
      reject_inexact(condition_,
                     fmt::format("a branch around this {}", item_.waiting_at->site->name));
    }
    return next;
  }

  // What only one side does must not convict a later access.
  void forget_uncertain_uses() {
    for (Promise& promise : item_.promises) {
      const auto before = std::ranges::find(start_.promises, promise.maker, &Promise::maker);
      promise.uses = before == start_.promises.end() ? Promise().uses : before->uses;
    }
  }

  void assume(bool holds) {
    const auto written = static_cast<Comparison>(branch_.variant);
    const Comparison comparison = holds ? written : opposite(written);
    const Lane a = item_[branch_.a];
    const Lane b = item_[branch_.b];
    item_[branch_.a] = narrowed(comparison, branch_.type, a, b, branch_.line);
    item_[branch_.b] = narrowed(mirrored(comparison), branch_.type, b, a, branch_.line);
  }

  void blend_with(const std::vector<Lane>& registers, const std::vector<Snapshot>& memory) {
    for (size_t i = 0; i < registers.size(); ++i) {
      Lane& own = item_.registers[i];
      if (own != registers[i])
        own = blend(machine_.bytecode.register_types[i], own, registers[i], condition_);
    }
    for (const Snapshot& each : memory)
      blend_into_object(each, condition_, machine_.tree.address_bits / 8);
  }

  const Fork* last_trip_to_widen_from() const {
    const Fork* last = nullptr;
    size_t trips = 0;
    for (const Fork* fork = outer_; fork != nullptr; fork = fork->outer_) {
      if (&fork->branch_ != &branch_ || fork->start_.calls != item_.calls) continue;
      if (trips++ == 0) last = fork;
    }
    const bool is_costly = outermost_->forks_ > kForksFollowed || depth_ > kMostNestedForks / 2;
    return trips > kTripsFollowed || is_costly ? last : nullptr;
  }

  // Opens whatever has changed since `last` began. False if that was all open there already.
  bool widen_from(const Fork& last) {
    bool changed = false;
    for (size_t i = 0; i < item_.registers.size(); ++i) {
      const Lane& before = last.start_.registers[i];
      Lane& lane = item_.registers[i];
      lane = blend(machine_.bytecode.register_types[i], before, lane, condition_);
      if (lane == before) continue;
      changed = true;
      lane = is_vague(lane)
                 ? vague_pointer(lane, 0, machine_.objects[object_of(lane)].storage.size(), lane)
                 : opaque(lane, condition_.line);
    }
    std::map<std::tuple<Object*, size_t, size_t>, const Snapshot*> earliest;
    for (const Fork* fork = outer_; fork != last.outer_; fork = fork->outer_) {
      for (const Snapshot& each : fork->journal_.snapshots()) {
        earliest[{each.object, each.offset, each.bytes.size()}] = &each;
      }
    }
    std::vector<std::pair<Object*, size_t>> to_open;
    for (const auto& [key, before] : earliest) {
      machine_.steps += before->bytes.size();
      for (size_t at = 0; at < before->bytes.size(); ++at) {
        const bool was_open = before->bytes.state(at) == Storage::State::Open;
        if (!was_open && is_unchanged(*before, at)) continue;
        to_open.emplace_back(before->object, before->offset + at);
        changed = changed || !was_open;
      }
    }
    for (const auto& [object, offset] : to_open) {
      interpreter::remember(item_, *object, offset, 1);
      object->storage.open(offset, 1, condition_.cause);
    }
    return changed;
  }

  static bool is_unchanged(const Snapshot& before, size_t at) {
    const Storage& now = before.object->storage;
    return before.bytes.state(at) == now.state(before.offset + at) &&
           before.bytes.state(at) < Storage::State::BoxStart &&
           before.bytes.load(at, 1, 0) == now.load(before.offset + at, 1, 0);
  }

  const Instruction& branch_;
  WorkItem& item_;
  Machine& machine_;
  Lane condition_;
  Fork* outer_;
  Fork* outermost_;
  size_t depth_;
  size_t forks_ = 0;          // within the outermost
  size_t journal_bytes_ = 0;  // likewise
  Position start_;
  Journal journal_;  // of the side that is being followed
};

void remember_in_fork(Fork& fork, Object& object, size_t offset, size_t size) {
  fork.remember(object, offset, size);
}

const Instruction* follow_both_ways(const Instruction& branch, WorkItem& item,
                                    const Lane& condition) {
  if (condition.cause == Cause::PerhapsIndeterminate) doubt(item, condition, "reaches a branch");
  const auto reject_side = [&](const char* trouble) {
    throw Fault(Problem::Imprecise,
                fmt::format("on one side of the branch on line {}, which depends on {}, {}",
                            branch.line, describe(condition.cause), trouble));
  };
  try {
    const Instruction* next = Fork(branch, item, condition).explore();
    if (next == nullptr && item.machine->fork == nullptr) reject_step_limit(*item.machine);
    return next;
  } catch (const Fault& fault) {
    if (verdict_of(fault.problem) != Verdict::Undefined) throw;
    reject_side(fault.what());
  } catch (const UndefinedOperation& error) {
    reject_side(error.what());
  }
  return nullptr;
}

}  // namespace clhunt::oracle::interpreter
