// From a case's arguments to objects and registers.
#include <fmt/core.h>

#include <numeric>

#include "oracle/interpreter/memory.hpp"
#include "oracle/interpreter/run.hpp"
#include "testcase/shared_memory.hpp"

namespace clhunt::oracle::interpreter {
namespace {

using syntax::AddressSpace;

// Every device aligns its buffers for long16.
constexpr uint32_t kBufferAlignment = 128;
// A local argument is aligned for its type. One of characters or void is raw room for any scalar.
constexpr uint32_t kRawLocalAlignment = 8;

Object make_object(std::string_view name, AddressSpace space, uint32_t alignment, size_t size) {
  Object object{.alignment = alignment, .space = space, .name = name};
  if (space == AddressSpace::Global) object.fence = Fence::Global;
  if (space == AddressSpace::Local) object.fence = Fence::Local;
  object.log.reset(size);
  return object;
}

Object filled_object(std::string_view name, AddressSpace space, uint32_t alignment,
                     const Elements& contents) {
  Object object = make_object(name, space, alignment, contents.byte_size());
  object.storage.assign_lazily(contents);
  return object;
}

Object slot_object(const Slot& slot) {
  Bytes contents;
  if (slot.text != nullptr) contents.assign(slot.text->begin(), slot.text->end());
  contents.resize(slot.size);
  Object object = make_object(slot.name, slot.space, slot.alignment, slot.size);
  object.storage.assign(contents);
  object.read_only = slot.text != nullptr;
  return object;
}

Object argument_object(const syntax::Tree& tree, const syntax::Type& type, const Argument& given) {
  if (const auto* image = std::get_if<ImageArg>(&given.value)) {
    Object object = filled_object(given.name, AddressSpace::Global, 1, image->data);
    object.fence = Fence::Image;
    object.image = image;
    return object;
  }
  if (const auto* value = std::get_if<ValueArg>(&given.value)) {
    Object object = filled_object(given.name, AddressSpace::Private, type.alignment, value->data);
    object.storage.touch(0, object.storage.size());
    return object;
  }
  if (const auto* buffer = std::get_if<BufferArg>(&given.value)) {
    Object object =
        filled_object(given.name, tree[type.element].space, kBufferAlignment, buffer->data);
    object.read_only = object.space == AddressSpace::Constant;
    return object;
  }
  if (const auto* local = std::get_if<LocalArg>(&given.value)) {
    const uint32_t alignment = tree[type.element].alignment;
    const size_t size = local->count * local->type.byte_size();
    Object object = make_object(given.name, AddressSpace::Local,
                                alignment == 1 ? kRawLocalAlignment : alignment, size);
    object.storage.reset(size);
    return object;
  }
  return {};
}

// The CLK_* flags that decode_sampler reads.
uint64_t sampler_flags(const SamplerArg& sampler) {
  return (sampler.normalized ? 1U : 0U) | 2U * static_cast<unsigned>(sampler.addressing) |
         (sampler.filter == Filter::Nearest ? 0x10U : 0x20U);
}

// Empty unless some share their memory.
std::vector<Argument> in_order(const Invocation& invocation) {
  std::vector<Argument> arguments;
  if (std::ranges::none_of(invocation.arguments,
                           [](const Argument* a) { return a->placement.has_value(); }))
    return arguments;
  for (const Argument* argument : invocation.arguments) arguments.push_back(*argument);
  return arguments;
}

uint32_t object_for(const Machine& machine, size_t argument) {
  return static_cast<uint32_t>(machine.bytecode.shared_slots.size() + argument);
}

// One that is passed twice is one object, so that its pointers are equal.
uint32_t first_twin(const Machine& machine, const testcase::SharedMemory& shared,
                    const testcase::SharedMemory::Member& member) {
  const auto space_of = [&](size_t argument) {
    return machine.objects[object_for(machine, argument)].space;
  };
  const auto twin = std::ranges::find_if(shared.members, [&](const auto& other) {
    return other.offset == member.offset && other.size == member.size &&
           space_of(other.argument) == space_of(member.argument);
  });
  return object_for(machine, twin->argument);
}

void share_memory(Machine& machine, const std::vector<Argument>& arguments,
                  const testcase::SharedMemory& shared, std::vector<Lane>& registers) {
  uint32_t holder = object_for(machine, shared.members.front().argument);
  const auto is_twin = [&](const auto& each) {
    return first_twin(machine, shared, each) == holder;
  };
  if (!std::ranges::all_of(shared.members, is_twin)) {
    Object whole =
        filled_object(machine.objects[holder].name, AddressSpace::Global, kBufferAlignment,
                      machine.shared_contents.emplace_back(contents_of(shared, arguments)));
    whole.is_argument = true;
    holder = static_cast<uint32_t>(machine.objects.size());
    machine.objects.push_back(std::move(whole));
  }
  for (const testcase::SharedMemory::Member& member : shared.members) {
    const uint32_t own = object_for(machine, member.argument);
    if (own == holder) continue;
    Object& object = machine.objects[own];
    object.holder = holder;
    object.offset_in_holder = member.offset;
    object.alignment = static_cast<uint32_t>(std::gcd(size_t{object.alignment}, member.offset));
    registers[machine.bytecode.arguments[member.argument]] =
        make_pointer(first_twin(machine, shared, member));
  }
}

}  // namespace

void doubt_shared_writes(Machine& machine, const Invocation& invocation) {
  for (const testcase::SharedMemory& shared : testcase::find_shared_memory(in_order(invocation))) {
    for (const testcase::SharedMemory::Member& writer : shared.members) {
      const Object& written = machine.objects[first_twin(machine, shared, writer)];
      for (const testcase::SharedMemory::Member& other : shared.members) {
        const Object& used = machine.objects[first_twin(machine, shared, other)];
        const bool overlap =
            other.offset < writer.offset + writer.size && writer.offset < other.offset + other.size;
        const bool is_one_buffer = &used == &written && used.image == nullptr;
        if (machine.doubt || !written.written || &other == &writer || !overlap || is_one_buffer ||
            used.bytes_reached == 0)
          continue;
        machine.doubt.emplace(
            Problem::Imprecise,
            fmt::format("{} and {} share memory that is written, which OpenCL only defines for one "
                        "buffer that is passed twice",
                        invocation.arguments[writer.argument]->name,
                        invocation.arguments[other.argument]->name));
      }
    }
  }
}

// Argument i has the object that is i places after the bytecode's own.
std::vector<Lane> bind_arguments(Machine& machine, const Invocation& invocation) {
  const syntax::Tree& tree = machine.tree;
  for (const Slot& slot : machine.bytecode.shared_slots)
    machine.objects.push_back(slot_object(slot));
  std::vector<Lane> registers = machine.bytecode.registers;
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    const Argument& given = *invocation.arguments[i];
    const syntax::Type& type = tree.type_of(tree[invocation.kernel].members[i]);
    const auto index = static_cast<uint32_t>(machine.objects.size());
    Object& object = machine.objects.emplace_back(argument_object(tree, type, given));
    object.is_argument = true;
    object.position = static_cast<uint32_t>(i);
    Lane* lanes = &registers[machine.bytecode.arguments[i]];
    if (machine.unknowns.argument(i)) object.open = Cause::NotGiven;
    if (object.open &&
        (type.kind == syntax::TypeKind::Numeric || type.kind == syntax::TypeKind::Sampler ||
         type.kind == syntax::TypeKind::Image)) {
      std::fill_n(lanes, shape_of(type).width, Lane::unknown(Cause::NotGiven, 0));
    } else if (const auto* sampler = std::get_if<SamplerArg>(&given.value)) {
      *lanes = Lane::exact(sampler_flags(*sampler));
    } else if (type.kind == syntax::TypeKind::Numeric) {
      load_lanes({&object, 0}, byte_size(type.numeric.scalar), Tag::Any,
                 {lanes, static_cast<size_t>(type.numeric.width)}, 0);
    } else {
      *lanes = object.storage.size() == 0 ? Lane{} : make_pointer(index);
    }
  }
  const std::vector<Argument> arguments = in_order(invocation);
  for (const testcase::SharedMemory& shared : testcase::find_shared_memory(arguments))
    share_memory(machine, arguments, shared, registers);
  machine.shared_objects = machine.objects.size();
  for (const auto& [index, cause] : machine.hindsight.open_objects)
    machine.objects[index].open = cause;
  return registers;
}

}  // namespace clhunt::oracle::interpreter
