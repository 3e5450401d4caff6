// A kernel compiled for the interpreter: instructions over a file of lane registers. OpenCL C has
// no recursion, so every variable has a fixed register or memory slot and calls need no frames.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "oracle/builtins/pure/builtin.hpp"
#include "oracle/interpreter/fault.hpp"
#include "oracle/values/convert.hpp"
#include "syntax/padding.hpp"
#include "syntax/tree.hpp"

namespace clhunt::oracle::interpreter {

struct Instruction;
struct WorkItem;

// The first of as many consecutive lanes as the value has.
using Register = uint32_t;
inline constexpr Register kNoRegister = UINT32_MAX;
// Gives the next instruction, or null where the work-item stops or waits.
using Step = const Instruction*(const Instruction&, WorkItem&);
using Handler = Step*;
// Carries out a group function, once all the work-items that it joins have reached it.
using Rendezvous = void (*)(const Instruction&, std::span<WorkItem>);

// A pointer is an exact lane: `bits` is the offset, and `high` names the object and which of its
// lifetimes is meant. Object 0 is what the null pointer points to. `line` has a bit for each
// restrict pointer that it is based on.
constexpr Lane make_pointer(uint32_t object, uint32_t lifetime = 0) {
  Lane pointer = Lane::exact(0);
  pointer.high = uint64_t{lifetime} << 32 | object;
  return pointer;
}
constexpr uint32_t object_of(const Lane& pointer) { return static_cast<uint32_t>(pointer.high); }
constexpr uint32_t lifetime_of(const Lane& pointer) { return pointer.high >> 32; }

// Where an open value went into it, a pointer is vague: an Unknown lane that still names its
// object, with the least and the greatest offset in the two halves of `bits`.
constexpr bool is_vague(const Lane& pointer) {
  return pointer.kind == Lane::Kind::Unknown && pointer.high != 0;
}
constexpr uint64_t least_offset(const Lane& pointer) {
  return is_vague(pointer) ? pointer.bits >> 32 : pointer.bits;
}
constexpr uint64_t greatest_offset(const Lane& pointer) {
  return is_vague(pointer) ? pointer.bits & UINT32_MAX : pointer.bits;
}
constexpr Lane vague_pointer(const Lane& into, uint64_t least, uint64_t greatest, Lane open) {
  open.bits = least << 32 | greatest;
  open.high = into.high;
  return open;
}

struct Operand {
  Register where = 0;
  const syntax::Type* type = nullptr;
  bool is_string_literal = false;
};

// A call of a built-in, or of a function of the source.
struct CallSite {
  std::string_view name;
  std::vector<Operand> arguments;
  const syntax::Type* result = nullptr;
  const Builtin* builtin = nullptr;
  ConversionMode mode;
  Rendezvous rendezvous = nullptr;
  bool joins_sub_group = false;
  bool may_diverge = false;             // only some of the sub-group need reach it
  std::vector<Register> loop_counters;  // of the loops around the call
};

// The handlers' declarations say which fields each one reads.
struct Instruction {
  Handler run = nullptr;
  Register result = kNoRegister;
  Register a = 0;
  Register b = 0;
  Register c = 0;
  Scalar type = Scalar::Int;
  uint8_t width = 1;
  uint8_t variant = 0;
  bool flag = false;
  int32_t jump = 0;  // relative
  uint64_t immediate = 0;
  const CallSite* site = nullptr;
  int32_t line = 0;
  uint32_t file = 0;
};

// A variable, literal or temporary that lies in memory.
struct Slot {
  std::string name;
  syntax::AddressSpace space = syntax::AddressSpace::Private;
  uint64_t size = 0;
  uint32_t alignment = 1;
  const std::string* text = nullptr;  // of a string literal
};

struct Bytecode {
  std::vector<Instruction> code;
  std::deque<CallSite> sites;
  std::vector<Fault> faults;              // raised by the instructions that name them
  std::vector<syntax::Padding> paddings;  // of the aggregates that are copied or zeroed
  std::vector<Lane> registers;            // as a work-item starts
  // Of the registers that may carry a value out of a branch. Null for the others.
  std::vector<const syntax::Type*> register_types;
  std::vector<Slot> shared_slots;    // objects 0 and up: static, constant and local
  std::vector<Slot> private_slots;   // each work-item has its own
  std::vector<size_t> initialisers;  // run once, in this order
  size_t entry = 0;                  // run by each work-item
  std::vector<Register> arguments;   // a struct's holds a pointer to it
  bool has_group_functions = false;
  bool has_sub_group_functions = false;
  bool has_printf = false;
  bool order_may_matter = false;  // operands in no fixed order have side effects on memory
};

struct CompileOptions {
  int first_line = 1;  // of the source, in the case's file
  bool always_contract = false;
  bool trace = false;
  bool right_to_left = false;  // the order in which operands are evaluated
  bool arguments_share_memory = false;
};

// Throws Fault for a kernel that is at fault whether or not it runs. The bytecode refers to `tree`.
Bytecode compile(const syntax::Tree& tree, syntax::DeclId kernel, const CompileOptions& options);

// How a value of a type that is no aggregate lies in registers and memory.
NumericType shape_of(const syntax::Type& type);

}  // namespace clhunt::oracle::interpreter
