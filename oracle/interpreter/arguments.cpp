// From a case's arguments to objects and registers.
#include "oracle/interpreter/memory.hpp"
#include "oracle/interpreter/run.hpp"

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

}  // namespace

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
  machine.shared_objects = machine.objects.size();
  for (const auto& [index, cause] : machine.hindsight.open_objects)
    machine.objects[index].open = cause;
  return registers;
}

}  // namespace clhunt::oracle::interpreter
