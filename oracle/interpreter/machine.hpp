// The state of one run: memory objects, work-items, and what has been seen so far.
#pragma once

#include <map>
#include <set>
#include <tuple>

#include "oracle/interpreter/access_log.hpp"
#include "oracle/interpreter/program.hpp"
#include "oracle/interpreter/storage.hpp"

namespace clhunt::oracle::interpreter {

using Triple = std::array<size_t, 3>;

constexpr size_t volume(const Triple& size) { return size[0] * size[1] * size[2]; }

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
  const WorkItem* owner = nullptr;  // of a private object
  const ImageArg* image = nullptr;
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

struct PrintLog {
  std::string text;
  std::set<uint32_t> printers;
  bool is_fixed = true;
  bool has_partial_line = false;
};

struct Machine {
  const syntax::Tree& tree;
  const Program& program;
  Geometry geometry;
  SubGroupLayout sub_group_layout;
  Limits limits;
  FloatRules rules;

  std::vector<Object> objects;
  Group group;
  uint32_t clock = 0;  // the last epoch that was handed out
  uint64_t steps = 0;
  std::vector<PendingCopy> copies;
  uint64_t last_event = 0;
  std::map<std::pair<uint32_t, size_t>, AtomicHistory> atomics;
  Contention contention;
  bool must_rerun = false;  // an atomic's result was taken as certain, and then proved not to be
  bool met_sub_group_barrier = false;
  PrintLog printed;
  Trace trace;
  std::vector<bool> expression_varied;
};

struct WorkItem {
  Machine* machine = nullptr;
  std::vector<Lane> registers;
  std::vector<const Instruction*> calls;
  const Instruction* next = nullptr;  // null once it has finished, and while it waits
  const Instruction* waiting_at = nullptr;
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

[[noreturn]] void reject_step_limit(const Machine& machine);

inline void check_steps(const Machine& machine) {
  if (machine.steps > machine.limits.steps) reject_step_limit(machine);
}

}  // namespace clhunt::oracle::interpreter
