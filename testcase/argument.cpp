#include "testcase/argument.hpp"

#include <cstring>

namespace clhunt {

Bytes to_bytes(const Elements& elements) {
  Bytes memory(elements.byte_size());
  if (elements.lanes.empty()) return memory;
  for (size_t index = 0; index < elements.lane_count(); ++index) {
    const uint64_t bits = elements.lane(index);
    std::memcpy(&memory[elements.lane_offset(index)], &bits, byte_size(elements.type.scalar));
  }
  return memory;
}

Elements from_bytes(NumericType type, size_t count, const Bytes& memory) {
  Elements elements{type, count};
  for (size_t index = 0; index < elements.lane_count(); ++index)
    elements.lanes.push_back(read_lane(elements, memory, index));
  return elements;
}

uint64_t read_lane(const Elements& layout, const Bytes& memory, size_t index) {
  uint64_t bits = 0;
  std::memcpy(&bits, &memory.at(layout.lane_offset(index)), byte_size(layout.type.scalar));
  return bits;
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

}  // namespace clhunt
