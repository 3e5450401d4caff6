// The built-in functions as the interpreter calls them. Those that depend only on their arguments
// are passed on to oracle/builtins/pure/; the ones here need memory, the launch or other
// work-items.
#pragma once

#include "oracle/interpreter/memory.hpp"

namespace clhunt::oracle::stateful {

using namespace interpreter;

// Sets the instruction's handler, and what else it needs in either argument. False for a name that
// is not known. On entry the instruction has the result's type and width, and its `flag` says
// whether the result is used.
bool bind(CallSite& site, Instruction& instruction);

// The same for one family each.
bool bind_work_item_function(CallSite& site, Instruction& instruction);
bool bind_vector_access(CallSite& site, Instruction& instruction);
bool bind_image_function(CallSite& site, Instruction& instruction);
bool bind_atomic(CallSite& site, Instruction& instruction);
bool bind_synchronisation(CallSite& site, Instruction& instruction);
bool bind_collective(CallSite& site, Instruction& instruction);
bool bind_sub_group_exchange(CallSite& site, Instruction& instruction);
bool bind_bit_function(CallSite& site, Instruction& instruction);

Step call_printf;
// Suspends the work-item until the site's rendezvous has run.
Step wait_for_others;

// The first lane of an argument.
inline const Lane& argument(const Instruction& in, WorkItem& item, size_t index) {
  return item[in.site->arguments[index].where];
}

// The type that a pointer argument points to.
inline const syntax::Type& target_type(const Instruction& in, const WorkItem& item, size_t index) {
  return item.machine->tree[in.site->arguments[index].type->element];
}

// An argument that must be exact and the same in all of `items`.
const Lane& uniform_argument(const Instruction& in, std::span<WorkItem> items, size_t index);

// The argument at `index`, which must be a power of two that a sub-group holds.
size_t cluster_size(const Instruction& in, WorkItem& item, size_t index);

// Which work-items of a sub-group take part after their ways have parted is up to the device. So a
// function of them all gives those that do an open result, and true, unless all do.
bool opens_if_diverged(const Instruction& in, std::span<WorkItem> items);

// Cuts `prefix` from the front of `name`, or `suffix` from its end, if it is there.
bool take_prefix(std::string_view& name, std::string_view prefix);
bool take_suffix(std::string_view& name, std::string_view suffix);

}  // namespace clhunt::oracle::stateful
