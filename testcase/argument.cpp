#include "testcase/argument.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace clhunt {

Bytes to_bytes(const Elements& elements) {
  Bytes memory(elements.byte_size());
  copy_bytes_of(elements, 0, memory);
  return memory;
}

void copy_bytes_of(const Elements& elements, size_t offset, std::span<uint8_t> into) {
  if (const auto plain = plain_bytes(elements)) {
    std::ranges::copy(plain->subspan(offset, into.size()), into.begin());
    return;
  }
  const size_t lane_size = byte_size(elements.type.scalar);
  const auto width = static_cast<size_t>(elements.type.width);
  // A short list repeats, and so do its bytes once it has filled whole elements.
  const size_t period = std::lcm(std::max<size_t>(elements.lanes.size(), 1), width) / width *
                        elements.type.byte_size();
  for (size_t at = 0; at < std::min(period, into.size()); at += lane_size) {
    const size_t slot = (offset + at) / lane_size;
    const uint64_t bits = width != 3      ? elements.lane(slot)
                          : slot % 4 != 3 ? elements.lane(slot - slot / 4)
                                          : 0;
    std::memcpy(&into[at], &bits, lane_size);
  }
  for (size_t filled = period; filled < into.size(); filled *= 2)
    std::copy_n(into.data(), std::min(filled, into.size() - filled), into.data() + filled);
}

std::optional<std::span<const uint8_t>> plain_bytes(const Elements& elements) {
  const LaneList& lanes = elements.lanes;
  if (elements.type.width == 3 || lanes.size() < elements.lane_count() ||
      lanes.lane_size() != byte_size(elements.type.scalar)) {
    return std::nullopt;
  }
  return lanes.bytes().first(elements.byte_size());
}

Elements from_bytes(NumericType type, size_t count, Bytes memory) {
  Elements elements{type, count};
  const size_t lane_size = byte_size(type.scalar);
  memory.resize(elements.byte_size());
  for (size_t index = 1; type.width == 3 && index < count; ++index)
    std::memmove(&memory[index * 3 * lane_size], &memory[index * 4 * lane_size], 3 * lane_size);
  memory.resize(elements.lane_count() * lane_size);
  elements.lanes = LaneList::packed(std::move(memory), lane_size);
  return elements;
}

uint64_t read_lane(const Elements& layout, const Bytes& memory, size_t index) {
  return load_bits(&memory.at(layout.lane_offset(index)), byte_size(layout.type.scalar));
}

NumericType pixel_type(ImageFormat format) {
  using enum Scalar;
  constexpr std::array stored = {Char, Short, UChar,  UShort, Char, Short,
                                 Int,  UChar, UShort, UInt,   Half, Float};
  constexpr std::array channels = {1, 1, 2, 2, 4, 4, 4, 1, 1};
  return {stored.at(static_cast<size_t>(format.type)),
          channels.at(static_cast<size_t>(format.order))};
}

const Elements* memory_of(const Argument& argument) {
  if (const auto* buffer = std::get_if<BufferArg>(&argument.value)) return &buffer->data;
  if (const auto* image = std::get_if<ImageArg>(&argument.value)) return &image->data;
  return nullptr;
}

const Elements* elements_of(const Argument& argument) {
  const auto* value = std::get_if<ValueArg>(&argument.value);
  return value != nullptr ? &value->data : memory_of(argument);
}

Elements* elements_of(Argument& argument) {
  return const_cast<Elements*>(elements_of(std::as_const(argument)));
}

}  // namespace clhunt
