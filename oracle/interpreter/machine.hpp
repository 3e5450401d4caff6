// The state of one run: memory objects, work-items, and what has been seen so far.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>

#include "oracle/interpreter/access_log.hpp"
#include "oracle/interpreter/bytecode.hpp"
#include "oracle/interpreter/storage.hpp"

namespace clhunt::oracle::interpreter {

using Triple = std::array<size_t, 3>;

constexpr size_t volume(const Triple& size) { return size[0] * size[1] * size[2]; }
constexpr Triple unflatten(size_t index, const Triple& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

// What a barrier's flags can order. Flag 1 << n fences the nth.
enum class Fence : uint8_t { Local, Global, Image, None };

struct Object {
  Storage storage;
  uint32_t lifetime = 0;  // counts up whenever one begins or ends
  uint32_t alignment = 1;
  syntax::AddressSpace space = syntax::AddressSpace::Private;
  Fence fence = Fence::None;  // None where no race is possible
  bool read_only = false;
  bool written = false;
  bool is_argument = false;
  uint32_t position = 0;         // of an argument
  std::optional<Cause> open;     // no byte of it is known, at any time
  bool is_vaguely_read = false;  // at an address too open to be logged
  size_t bytes_reached = 0;
  size_t call_depth = 0;            // of the function that a private object belongs to
  const WorkItem* owner = nullptr;  // of a private object
  const ImageArg* image = nullptr;
  // An argument that shares its memory only has bounds of its own. Its bytes are those of the
  // object `holder`, from `offset_in_holder` on.
  uint32_t holder = 0;
  size_t offset_in_holder = 0;
  std::string_view name;
  AccessLog log;

  bool is_output() const { return is_argument && space == syntax::AddressSpace::Global; }
};

struct Geometry {
  size_t dimensions = 1;
  Triple global = {1, 1, 1};
  Triple local = {1, 1, 1};
  Triple offset = {0, 0, 0};

  size_t groups(size_t axis) const { return (global[axis] + local[axis] - 1) / local[axis]; }
  Triple group_counts() const { return {groups(0), groups(1), groups(2)}; }
};

// One way in which an implementation might cut a work-group into sub-groups.
struct SubGroupLayout {
  size_t size = 1;
  bool within_rows = false;  // each row of the group starts a new one

  // How many consecutive work-items are cut up at a time.
  size_t span_in(const Triple& group) const { return within_rows ? group[0] : volume(group); }
  size_t count_in(const Triple& group) const {
    return volume(group) / span_in(group) * ((span_in(group) + size - 1) / size);
  }
};

struct Group {
  Triple id = {0, 0, 0};
  Triple size = {1, 1, 1};  // smaller than the launch's at a non-uniform edge
  uint32_t start_epoch = 0;
  std::array<uint32_t, 3> epochs = {};  // by Fence
};

// One side of an asynchronous copy that has not been waited for.
struct PendingCopy {
  uint64_t event = 0;
  const Object* object = nullptr;
  size_t offset = 0;
  size_t element_size = 0;
  size_t stride = 0;  // in bytes
  size_t count = 0;
  bool writes = false;
  int line = 0;
};

// The atomic operations on one location. Each mask has a bit for every family of operations.
struct AtomicHistory {
  uint32_t group_start = 0;
  Access last;
  uint32_t in_epoch = 0;
  uint32_t in_group = 0;
  uint32_t in_earlier_groups = 0;
  bool result_used = false;  // one was given out as though its value were certain
  bool narrow_scope = false;
};

// Object, offset and epoch at which the order of atomic operations is open. Epoch 0 means always.
using Contention = std::set<std::tuple<uint32_t, size_t, uint32_t>>;

// What a run learns too late to act on. It is then repeated with that knowledge.
struct Hindsight {
  Contention contention;
  std::map<uint32_t, Cause> open_objects;
};

// What a function or a restrict pointer has promised for as long as it lives.
struct Promise {
  // A bit for each of eight bytes.
  struct Uses {
    uint8_t through_it = 0;
    uint8_t otherwise = 0;
    uint8_t written = 0;
  };
  enum class Kind : uint8_t { Restrict, Pure, Const };

  Kind kind = Kind::Restrict;
  syntax::DeclId maker = syntax::DeclId::None;
  size_t call_depth = 0;
  const Object* object = nullptr;  // that a restrict pointer points into
  int32_t bit = 0;                 // of the pointers that are based on it
  std::unordered_map<size_t, Uses> uses;
};

class Fork;

struct PrintLog {
  size_t calls = 0;
  size_t buffer_bytes = 0;  // a device keeps either the text or the arguments
  std::string text;
  std::set<uint32_t> printers;
  bool is_fixed = true;
  bool has_partial_line = false;
};

struct Machine {
  const syntax::Tree& tree;
  const Bytecode& bytecode;
  Geometry geometry;
  SubGroupLayout sub_group_layout;
  Limits limits;
  FloatRules rules;
  Guesses unknowns;  // taken as open values, to find the faults that no guess would avoid
  std::optional<std::vector<size_t>> sample;  // the groups that run, unless all do
  Hindsight hindsight;

  std::vector<Object> objects;
  size_t shared_objects = 0;             // the first so many belong to no work-item
  std::deque<Elements> shared_contents;  // of the holders
  std::vector<Footprint> footprints;     // on request, for each shared object; in no order yet
  // Stand in for memory whose contents are not known: for a read, and for a write.
  std::array<Object, 2> elsewhere;
  size_t groups_done = 0;
  uint64_t steps_before_group = 0;
  Group group;
  uint32_t clock = 0;  // the last epoch that was handed out
  uint64_t steps = 0;
  std::vector<PendingCopy> copies;
  uint64_t last_event = 0;
  std::map<std::pair<uint32_t, size_t>, AtomicHistory> atomics;
  bool must_rerun = false;  // a value was taken as certain, and then proved not to be
  FaultLog faults;
  size_t faults_survived = 0;
  std::optional<Fault> doubt;   // undefined behaviour that an open value may lead to
  Fork* fork = nullptr;         // the innermost open branch that is being explored
  std::vector<uint32_t> joins;  // see joins.hpp; empty until it is needed
  bool met_sub_group_barrier = false;
  PrintLog printed;
  Trace trace;
  std::vector<bool> expression_varied;
  std::vector<uint32_t> statement_runner;  // the last work-item that ran each
};

struct WorkItem {
  Machine* machine = nullptr;
  std::vector<Lane> registers;
  std::vector<const Instruction*> calls;
  const Instruction* next = nullptr;  // null once it has finished, and while it waits
  const Instruction* current = nullptr;
  size_t statement = 0;  // the last that a trace saw it begin
  const Instruction* waiting_at = nullptr;
  bool takes_part = false;  // in the function that its sub-group is carrying out
  std::vector<Promise> promises;
  Context context;
  uint32_t number = 0;        // unique in the launch
  uint32_t first_object = 0;  // of its private ones
  Triple local_id = {0, 0, 0};
  Triple global_id = {0, 0, 0};
  size_t sub_group = 0;
  size_t sub_group_lane = 0;
  size_t sub_group_size = 1;
  bool has_unfenced_image_write = false;

  Lane& operator[](Register where) { return registers[where]; }
  const Context& context_at(const Instruction& instruction) {
    context.line = instruction.line;
    return context;
  }
  // An argument of a built-in, which must be initialised.
  Value read(const Operand& operand) const;
  void write(Register where, const Value& value);
};

// Throws for a lane that has no single value although `use` needs one: "a branch", "an address".
[[noreturn]] void reject_inexact(const Lane& lane, std::string_view use);

inline uint64_t exact_bits(const Lane& lane, std::string_view use) {
  if (!lane.is_exact()) reject_inexact(lane, use);
  return lane.bits;
}

// Gives the fault the place that the work-item is at.
void locate(Fault& fault, const WorkItem& item);

// For a fault that the run can go on after. Throws it, unless all flaws are wanted.
void report(WorkItem& item, Fault fault);

// Notes that `value` may lead to undefined behaviour, as `risk` says, and goes on as if it did not.
void doubt(WorkItem& item, const Lane& value, std::string_view risk);

// Throws if the objects and their shadows take more than the limit.
void check_footprint(const Machine& machine);

[[noreturn]] void reject_step_limit(const Machine& machine);

inline void check_steps(const Machine& machine) {
  if (machine.steps > machine.limits.steps) reject_step_limit(machine);
}

}  // namespace clhunt::oracle::interpreter
