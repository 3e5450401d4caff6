#include "generator/kernel/parameters.hpp"

#include <algorithm>
#include <stdexcept>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

constexpr int kMostConstantObjects = 3;
constexpr size_t kMostInputs = 4;

Range some_input_range(Builder& b, Scalar scalar) {
  if (is_floating(scalar)) {
    return Range::around_zero(scalar == Scalar::Half ? 7 : 30, b.random.chance(25) ? 1 : 0);
  }
  if (b.random.chance(is_unsigned(scalar) ? 70 : 35)) return full_range(scalar);
  const Wide bound = b.random.one_of({9, 100, 127});
  return is_unsigned(scalar) ? Range::up_to(bound) : Range::around_zero(bound);
}

void add_buffer(Builder& b, const Buffer& buffer, Elements contents, bool may_restrict) {
  const char* gap = may_restrict && b.uses(Feature::Restrict, 80) ? " restrict " : " ";
  add_parameter(b, buffer.pointer + gap + buffer.name,
                {buffer.name, BufferArg{std::move(contents)}});
}

}  // namespace

std::string qualifier_of(Space space) {
  switch (space) {
    case Space::Local: return "local ";
    case Space::Global: return "global ";
    case Space::Constant: return "constant ";
    default: return "";
  }
}

void add_parameter(Builder& b, const std::string& declaration, Argument argument) {
  b.parameters.push_back(declaration);
  b.arguments.push_back(std::move(argument));
}

Elements some_elements(Builder& b, NumericType type, int count, const Range& range) {
  Elements contents = {type, static_cast<size_t>(count)};
  const size_t listed = std::min(contents.lane_count(), b.random.one_of<size_t>({7, 11, 13}));
  const Range scaled = {range.low << range.fraction_bits, range.high << range.fraction_bits};
  while (contents.lanes.size() < listed) {
    const Wide value = b.random.chance(50)
                           ? some_value(b, scaled)
                           : scaled.low + b.random.bits() % (scaled.high - scaled.low + 1);
    contents.lanes.push_back(bits_of_value(type.scalar, value, range.fraction_bits));
  }
  return contents;
}

Buffer add_input(Builder& b, Elements contents, const Range& range, bool may_be_constant) {
  // The parameter names the type even if the expression that wanted it is dropped.
  if (contents.type.scalar == Scalar::Half && contents.type.width > 1) b.use(Feature::Half);
  if (contents.type.scalar == Scalar::Double) b.use(Feature::Double);
  const bool is_constant = may_be_constant && b.plan.has(Feature::ConstantArguments) &&
                           contents.byte_size() <= 8192 && b.random.chance(60) &&
                           take_constant_slot(b);
  if (is_constant) b.use(Feature::ConstantArguments);
  Buffer buffer = {b.fresh("in"),
                   contents.type,
                   static_cast<int>(contents.count),
                   range,
                   is_constant ? Space::Constant : Space::Global,
                   (is_constant ? "constant " : "global const ") + name_of(contents.type) + "*",
                   true};
  add_buffer(b, buffer, std::move(contents), true);
  return buffer;
}

Buffer some_input(Builder& b, NumericType type, int count) {
  for (const Buffer& input : b.inputs) {
    if (input.type == type && input.count >= count) return input;
  }
  const int usual = std::max(count, b.plan.geometry.items() + 8);
  const Range range = some_input_range(b, type.scalar);
  Elements contents = some_elements(b, type, 1 << bit_length(usual - 1), range);
  return b.inputs.emplace_back(add_input(b, std::move(contents), range));
}

Buffer add_output(Builder& b, NumericType type, int count, const Range& range, Access access) {
  const std::string prefix = access == Access::Atomic     ? "global atomic_"
                             : access == Access::Volatile ? "volatile global "
                                                          : "global ";
  Buffer buffer = {b.fresh("out"), type, count, range, Space::Global, prefix + name_of(type) + "*"};
  buffer.is_volatile = access == Access::Volatile;
  add_buffer(b, buffer, {type, static_cast<size_t>(count), {0}}, access == Access::Own);
  return buffer;
}

bool has_local_room(Builder& b, NumericType type, int count) {
  if (b.plan.geometry.has_null_local) return false;
  // Half is left for alignment and for the driver's own use.
  return b.local_bytes + type.byte_size() * count <= b.plan.device.local_memory_bytes / 2;
}

Buffer add_local(Builder& b, NumericType type, int count, const Range& range) {
  b.local_bytes += type.byte_size() * count;
  Buffer buffer = {b.fresh("tmp"), type,         count,
                   range,          Space::Local, "local " + name_of(type) + "*"};
  if (b.uses(Feature::LocalArguments, 70)) {
    add_parameter(b, buffer.pointer + " " + buffer.name,
                  {buffer.name, LocalArg{type, static_cast<size_t>(count)}});
  } else {
    b.prologue.push_back(declaration("local " + declarator({type, range, {count}}, buffer.name)));
  }
  return buffer;
}

bool take_constant_slot(Builder& b) {
  if (b.constant_objects == kMostConstantObjects) return false;
  ++b.constant_objects;
  return true;
}

Expr pointer_to(Builder& b, const Buffer& buffer) {
  b.import(buffer.name, buffer.pointer + " " + buffer.name);
  Expr pointer = word(buffer.name);
  // What others may write is not uniform, even at a uniform index.
  pointer.uniform = buffer.read_only;
  return pointer;
}

Expr element_of(Builder& b, const Buffer& buffer, const Expr& index) {
  if (!Range::up_to(buffer.count - 1).contains(index.range)) {
    throw std::logic_error("the generator indexed " + buffer.name + " by " + print(index));
  }
  return element(pointer_to(b, buffer), index, buffer.type, buffer.range);
}

Expr load_input(Builder& b, NumericType preferred) {
  const bool is_planned = std::ranges::count(b.plan.types, preferred) > 0;
  const Buffer input =
      b.inputs.size() >= kMostInputs && !is_planned
          ? b.random.pick(b.inputs)
          : some_input(b, is_planned || preferred == kUInt ? preferred : some_type(b), 1);
  if (b.control().uniform_only || b.random.chance(35)) {
    return element_of(b, input, some_index(b, input.count));
  }
  return element_of(b, input, global_id(b) + b.random.one_of({0, 0, 0, 1, 2, 3, 5, 8}));
}

Expr hidden(Builder& b, int value) {
  const Range range = Range::exactly(value);
  if (b.plan.has(Feature::ValueArguments) && b.can_add_parameter()) {
    b.use(Feature::ValueArguments);
    const std::string name = b.fresh("n");
    add_parameter(b, "int " + name,
                  {name, ValueArg{{kInt, 1, {bits_of_value(Scalar::Int, value)}}}});
    b.import(name, "int " + name);
    return named(name, kInt, range);
  }
  const auto slot = std::ranges::find(b.settings, value) - b.settings.begin();
  if (slot == std::ssize(b.settings)) b.settings.push_back(value);
  b.import("cfg", "global const int* cfg");
  return element(word("cfg"), number(slot), kInt, range);
}

}  // namespace clhunt::generator
