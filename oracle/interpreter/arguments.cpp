// From a case's arguments to objects and registers, and from objects back to expectations.
#include "oracle/interpreter/memory.hpp"
#include "oracle/interpreter/run.hpp"
#include "oracle/values/allowed.hpp"

namespace clhunt::oracle::interpreter {
namespace {

using syntax::AddressSpace;

// Every device aligns its buffers for long16.
constexpr uint32_t kBufferAlignment = 128;
// A local argument is aligned for its type. One of characters or void is raw room for any scalar.
constexpr uint32_t kRawLocalAlignment = 8;

Object make_object(std::string_view name, AddressSpace space, uint32_t alignment, Bytes contents) {
  Object object{.alignment = alignment, .space = space, .name = name};
  if (space == AddressSpace::Global) object.fence = Fence::Global;
  if (space == AddressSpace::Local) object.fence = Fence::Local;
  object.log.reset(contents.size());
  object.storage.assign(std::move(contents));
  return object;
}

Object slot_object(const Slot& slot) {
  Bytes contents;
  if (slot.text != nullptr) contents.assign(slot.text->begin(), slot.text->end());
  contents.resize(slot.size);
  Object object = make_object(slot.name, slot.space, slot.alignment, std::move(contents));
  object.read_only = slot.text != nullptr;
  return object;
}

Object argument_object(const syntax::Tree& tree, const syntax::Type& type, const Argument& given) {
  if (const auto* image = std::get_if<ImageArg>(&given.value)) {
    Object object = make_object(given.name, AddressSpace::Global, 1, to_bytes(image->data));
    object.fence = Fence::Image;
    object.image = image;
    return object;
  }
  if (const auto* value = std::get_if<ValueArg>(&given.value)) {
    return make_object(given.name, AddressSpace::Private, type.alignment, to_bytes(value->data));
  }
  if (const auto* buffer = std::get_if<BufferArg>(&given.value)) {
    Object object =
        make_object(given.name, tree[type.element].space, kBufferAlignment, to_bytes(buffer->data));
    object.read_only = object.space == AddressSpace::Constant;
    return object;
  }
  if (const auto* local = std::get_if<LocalArg>(&given.value)) {
    const uint32_t alignment = tree[type.element].alignment;
    return make_object(given.name, AddressSpace::Local,
                       alignment == 1 ? kRawLocalAlignment : alignment,
                       Bytes(local->count * local->type.byte_size()));
  }
  return {};
}

// The CLK_* flags that decode_sampler reads.
uint64_t sampler_flags(const SamplerArg& sampler) {
  return (sampler.normalized ? 1U : 0U) | 2U * static_cast<unsigned>(sampler.addressing) |
         (sampler.filter == Filter::Nearest ? 0x10U : 0x20U);
}

// Any write to a struct or 3-vector may change its padding.
void blur_padding(const syntax::Tree& tree, const syntax::Type& element, Storage& storage) {
  if (element.size == 0 || element.size > storage.size()) return;
  const syntax::Padding padding = padding_of(tree, element, syntax::UnionMembers::All);
  for (const syntax::ByteSpan& gap : padding.gaps) {
    for (size_t start = 0; start + element.size <= storage.size(); start += element.size) {
      storage.fill(start + gap.offset, gap.size, Storage::State::Padding);
    }
  }
}

bool may_be_written(const syntax::Tree& tree, const syntax::Type& parameter) {
  if (parameter.kind == syntax::TypeKind::Image) {
    return parameter.access != syntax::ImageAccess::ReadOnly;
  }
  return !tree[parameter.element].is_const;
}

}  // namespace

// Argument i has the object that is i places after the program's own.
std::vector<Lane> bind_arguments(Machine& machine, const Invocation& invocation) {
  const syntax::Tree& tree = machine.tree;
  for (const Slot& slot : machine.program.shared_slots)
    machine.objects.push_back(slot_object(slot));
  std::vector<Lane> registers = machine.program.registers;
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    const Argument& given = *invocation.arguments[i];
    const syntax::Type& type = tree.type_of(tree[invocation.kernel].members[i]);
    const auto index = static_cast<uint32_t>(machine.objects.size());
    Object& object = machine.objects.emplace_back(argument_object(tree, type, given));
    object.is_argument = true;
    Lane* lanes = &registers[machine.program.arguments[i]];
    if (const auto* sampler = std::get_if<SamplerArg>(&given.value)) {
      *lanes = Lane::exact(sampler_flags(*sampler));
    } else if (type.kind == syntax::TypeKind::Numeric) {
      load_lanes({&object, 0}, byte_size(type.numeric.scalar), Tag::Any, false,
                 {lanes, static_cast<size_t>(type.numeric.width)}, 0);
    } else {
      *lanes = object.storage.size() == 0 ? Lane{} : make_pointer(index);
    }
  }
  return registers;
}

void collect_outputs(Machine& machine, const Invocation& invocation, Judgement& judgement) {
  const syntax::Tree& tree = machine.tree;
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    Object& object = machine.objects[machine.program.shared_slots.size() + i];
    const syntax::Type& type = tree.type_of(tree[invocation.kernel].members[i]);
    if (!object.is_output() || object.storage.size() == 0 ||
        (!object.written && !may_be_written(tree, type))) {
      continue;
    }
    if (object.written && type.kind == syntax::TypeKind::Pointer) {
      blur_padding(tree, tree[type.element], object.storage);
    }
    const Elements& layout = *memory_of(*invocation.arguments[i]);
    const Scalar scalar = layout.type.scalar;
    Expectation expectation{invocation.arguments[i]->name,
                            std::vector<Allowed>(layout.lane_count())};
    for (size_t index = 0; index < expectation.lanes.size(); ++index) {
      Lane lane{};
      load_lanes({&object, layout.lane_offset(index)}, byte_size(scalar), Tag::Any, false,
                 {&lane, 1}, 0);
      expectation.lanes[index] = allowed(scalar, lane, machine.rules);
      judgement.has_open_lanes =
          judgement.has_open_lanes ||
          (expectation.lanes[index].kind == Allowed::Kind::Anything && !lane.is_indeterminate());
    }
    judgement.expectations.push_back(std::move(expectation));
  }
}

}  // namespace clhunt::oracle::interpreter
