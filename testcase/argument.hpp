// What a case passes to one kernel parameter.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "testcase/lane_list.hpp"
#include "testcase/numeric_type.hpp"

namespace clhunt {

// `count` elements of `type`. `lanes` holds bit patterns, three for a 3-vector; a short list
// repeats to fill the elements, and an empty one means zeros.
struct Elements {
  NumericType type;
  size_t count = 1;
  LaneList lanes;
  bool is_from_file = false;  // so a saved case keeps a long list in a file again

  size_t lane_count() const { return count * static_cast<size_t>(type.width); }
  size_t byte_size() const { return count * type.byte_size(); }
  uint64_t lane(size_t index) const {
    if (index < lanes.size()) return lanes[index];
    return lanes.empty() ? 0 : lanes[index % lanes.size()];
  }
  // Where lane `index` lies in memory, past the padding of 3-vectors.
  size_t lane_offset(size_t index) const {
    const auto width = static_cast<size_t>(type.width);
    return index / width * type.byte_size() + index % width * clhunt::byte_size(type.scalar);
  }
  bool operator==(const Elements& other) const {
    return type == other.type && count == other.count && lanes == other.lanes;
  }
};

// The elements as they lie in little-endian device memory.
Bytes to_bytes(const Elements& elements);
// Fills `into` with those bytes from `offset` on. Both begin and end between two lanes.
void copy_bytes_of(const Elements& elements, size_t offset, std::span<uint8_t> into);
// Those bytes without a copy, if the list holds them all just so.
std::optional<std::span<const uint8_t>> plain_bytes(const Elements& elements);
// The inverse of to_bytes, with every lane listed. It takes the memory over.
Elements from_bytes(NumericType type, size_t count, Bytes memory);
// Lane `index` of memory that is laid out like `layout`.
uint64_t read_lane(const Elements& layout, const Bytes& memory, size_t index);

// A scalar or vector. With count > 1, the memory image of a struct or union.
struct ValueArg {
  Elements data;
  bool operator==(const ValueArg&) const = default;
};

// For a global or constant pointer. A count of zero passes a null pointer.
struct BufferArg {
  Elements data;
  bool operator==(const BufferArg&) const = default;
};

struct LocalArg {
  NumericType type;
  size_t count = 1;
  bool operator==(const LocalArg&) const = default;
};

enum class ImageKind : uint8_t {
  Image1d,
  Image2d,
  Image3d,
  Image1dArray,
  Image2dArray,
  Image1dBuffer
};
enum class ChannelOrder : uint8_t { R, A, RG, RA, RGBA, BGRA, ARGB, Intensity, Luminance };
enum class ChannelType : uint8_t {
  SnormInt8,
  SnormInt16,
  UnormInt8,
  UnormInt16,
  SignedInt8,
  SignedInt16,
  SignedInt32,
  UnsignedInt8,
  UnsignedInt16,
  UnsignedInt32,
  HalfFloat,
  Float
};

struct ImageFormat {
  ChannelOrder order = ChannelOrder::RGBA;
  ChannelType type = ChannelType::Float;
  bool operator==(const ImageFormat&) const = default;
};

// How one pixel is stored: uchar4 for RGBA and UnormInt8.
NumericType pixel_type(ImageFormat format);

// `size` is width, height and depth, 1 where unused; an array's layers take the first unused
// place. `data` holds the stored pixels of type pixel_type(format), row by row.
struct ImageArg {
  ImageKind kind = ImageKind::Image2d;
  ImageFormat format;
  std::array<size_t, 3> size = {1, 1, 1};
  Elements data;
  bool operator==(const ImageArg&) const = default;
};

enum class Addressing : uint8_t { None, ClampToEdge, Clamp, Repeat, MirroredRepeat };
enum class Filter : uint8_t { Nearest, Linear };

struct SamplerArg {
  bool normalized = false;
  Addressing addressing = Addressing::ClampToEdge;
  Filter filter = Filter::Nearest;
  bool operator==(const SamplerArg&) const = default;
};

// Buffers with one `block` lie in one piece of memory: a buffer that is passed twice, or
// sub-buffers and their parent. Images with one `block` are one image. Each still has its own
// contents, which agree where they overlap; shared_memory.hpp sees to that.
struct Placement {
  size_t block = 0;
  size_t offset = 0;  // in bytes
  bool operator==(const Placement&) const = default;
};

struct Argument {
  std::string name;
  std::variant<ValueArg, BufferArg, LocalArg, ImageArg, SamplerArg> value;
  // Whether its parameter only reads it. Known once oracle::bind_to_tree has put it in its place,
  // and never stored.
  std::optional<bool> read_only;
  std::optional<Placement> placement;
  bool operator==(const Argument& other) const {
    return name == other.name && value == other.value && placement == other.placement;
  }
};

// The contents of a buffer or image, which can be read back; null for any other argument.
const Elements* memory_of(const Argument& argument);
// Those, or a value's.
const Elements* elements_of(const Argument& argument);
Elements* elements_of(Argument& argument);

// What the buffer or image called `name` held after a launch.
struct Output {
  std::string name;
  Elements data;
  bool operator==(const Output&) const = default;
};

}  // namespace clhunt
