#include <fmt/core.h>

#include <functional>

#include "oracle/inference/inference.hpp"
#include "oracle/syntax/walk.hpp"

namespace clhunt::oracle::inference {
namespace {

using syntax::Type;
using syntax::TypeKind;

// Lists of values repeat after this many, a prime, so that rows and lanes differ.
constexpr size_t kPeriod = 13;
// Larger structs are filled once, and that pattern repeats.
constexpr size_t kLargestVariedStruct = 64;
constexpr size_t kLargestFilledStruct = size_t{1} << 20;

// Whole numbers keep floating arithmetic exact, so that the output can be checked closely.
uint64_t sample(Scalar scalar, size_t index) {
  const uint64_t value = 1 + index * 5 % kPeriod;
  return is_floating(scalar) ? encode_float(scalar, static_cast<double>(value)) : value;
}

using LaneVisitor = std::function<void(Scalar scalar, size_t offset, bool is_bool)>;

// Pointers are left null, and a union takes its first member.
void for_each_lane(const syntax::Tree& tree, const Type& type, size_t offset,
                   const LaneVisitor& visit) {
  if (type.kind == TypeKind::Array) {
    const Type& element = tree[type.element];
    for (size_t i = 0; i < type.count && element.size != 0; ++i) {
      for_each_lane(tree, element, offset + i * element.size, visit);
    }
  } else if (type.kind == TypeKind::Record) {
    for (const syntax::DeclId field : tree[type.record].members) {
      for_each_lane(tree, tree.type_of(field), offset + tree[field].offset, visit);
      if (tree[type.record].kind == syntax::DeclKind::Union) break;
    }
  } else if (type.kind == TypeKind::Numeric || type.kind == TypeKind::Bool ||
             type.kind == TypeKind::Atomic) {
    for (int lane = 0; lane < type.numeric.width; ++lane) {
      visit(type.numeric.scalar, offset + lane * byte_size(type.numeric.scalar),
            type.kind == TypeKind::Bool);
    }
  }
}

// The one scalar type of an aggregate's lanes, or else the unsigned type of its narrowest.
Scalar storage_scalar(const syntax::Tree& tree, const Type& type) {
  std::optional<Scalar> common;
  for_each_lane(tree, type, 0, [&](Scalar scalar, size_t /*offset*/, bool /*is_bool*/) {
    if (common && *common != scalar) {
      scalar = unsigned_of(byte_size(scalar) < byte_size(*common) ? scalar : *common);
    }
    common = scalar;
  });
  return common && type.alignment >= byte_size(*common) ? *common : Scalar::UChar;
}

Elements aggregate_elements(const syntax::Tree& tree, const Type& type, size_t count, size_t salt) {
  if (type.size > kLargestFilledStruct) return {{Scalar::UChar, 1}, type.size * count, {1}};
  const size_t varied = std::min(count, type.size <= kLargestVariedStruct ? size_t{3} : size_t{1});
  Bytes memory(type.size * varied);
  for (size_t i = 0; i < varied; ++i) {
    for_each_lane(tree, type, i * type.size, [&](Scalar scalar, size_t offset, bool is_bool) {
      const uint64_t bits = is_bool ? 1 : sample(scalar, salt++);
      for (size_t byte = 0; byte < byte_size(scalar); ++byte) {
        memory[offset + byte] = static_cast<uint8_t>(bits >> (8 * byte));
      }
    });
  }
  const NumericType stored = {storage_scalar(tree, type), 1};
  Elements elements = {stored, type.size * count / stored.byte_size()};
  for (size_t i = 0; i < memory.size() / stored.byte_size(); ++i) {
    elements.lanes.push_back(read_lane(elements, memory, i));
  }
  return elements;
}

Elements numeric_elements(NumericType type, size_t count, size_t salt) {
  Elements elements = {type, count};
  for (size_t i = 0; i < std::min(kPeriod, elements.lane_count()); ++i) {
    elements.lanes.push_back(sample(type.scalar, salt + i));
  }
  return elements;
}

Elements elements_of(const syntax::Tree& tree, const Type& type, size_t count, size_t salt) {
  if (type.is_aggregate() && type.size != 0) return aggregate_elements(tree, type, count, salt);
  if (type.kind == TypeKind::Bool) return {type.numeric, count, {1, 0, 1}};
  if (type.kind == TypeKind::Numeric || type.kind == TypeKind::Atomic) {
    return numeric_elements(type.numeric, count, salt);
  }
  return numeric_elements({Scalar::UInt, 1}, count * std::max<size_t>(type.size / 4, 1), salt);
}

// The suffix of the first image function that is called on this parameter, or else on any image.
ChannelType channel_type_for(const syntax::Tree& tree, syntax::DeclId kernel,
                             syntax::DeclId parameter) {
  const bool is_read = tree.type_of(parameter).access != syntax::ImageAccess::WriteOnly;
  std::string_view direct;
  std::string_view any;
  for_each_reachable_expr(tree, kernel, [&](const syntax::Expr& call) {
    if (call.kind != syntax::ExprKind::BuiltinCall ||
        !call.text.starts_with(is_read ? "read_image" : "write_image")) {
      return;
    }
    if (any.empty()) any = call.text;
    if (direct.empty() && tree[as_written(tree, call.operands[0])].decl == parameter) {
      direct = call.text;
    }
  });
  const std::string_view name = direct.empty() ? any : direct;
  if (name.ends_with("ui")) return ChannelType::UnsignedInt32;
  if (name.ends_with("i")) return ChannelType::SignedInt32;
  return name.ends_with("h") ? ChannelType::HalfFloat : ChannelType::Float;
}

ImageArg infer_image(ImageKind kind, ChannelType channels, const Launch& launch, size_t salt) {
  constexpr std::array<size_t, 6> kAxes = {1, 2, 3, 2, 3, 1};  // by ImageKind
  ImageArg image = {kind, {ChannelOrder::RGBA, channels}};
  for (size_t axis = 0; axis < kAxes.at(static_cast<size_t>(kind)); ++axis) {
    const size_t offset = axis < launch.offset.size() ? launch.offset[axis] : 0;
    image.size.at(axis) =
        std::max<size_t>(axis < launch.global.size() ? launch.global[axis] + offset : 0, 4);
  }
  image.data = numeric_elements(pixel_type(image.format),
                                image.size[0] * image.size[1] * image.size[2], salt);
  return image;
}

}  // namespace

Argument infer_argument(const syntax::Tree& tree, syntax::DeclId kernel, size_t position,
                        const Launch& launch) {
  const syntax::DeclId parameter = tree[kernel].members[position];
  const Type& type = tree.type_of(parameter);
  const std::string name =
      tree[parameter].name.empty() ? fmt::format("#{}", position) : tree[parameter].name;
  const size_t salt = 3 * position;
  if (type.kind == TypeKind::Sampler) return {name, SamplerArg{}};
  if (type.kind == TypeKind::Image) {
    return {name, infer_image(type.image, channel_type_for(tree, kernel, parameter), launch, salt)};
  }
  if (type.kind == TypeKind::Pointer && tree[type.element].space == syntax::AddressSpace::Local) {
    const Elements room = elements_of(tree, tree[type.element], volume_of(launch.local), salt);
    return {name, LocalArg{room.type, room.count}};
  }
  if (type.kind == TypeKind::Pointer) {
    return {name, BufferArg{elements_of(tree, tree[type.element], volume_of(launch.global), salt)}};
  }
  Elements value = elements_of(tree, type, 1, salt);
  // An integer is most often a width, a count or a bound on the ids.
  if (type.kind == TypeKind::Numeric && type.numeric.width == 1 &&
      is_integer(type.numeric.scalar)) {
    value.lanes = {std::min<uint64_t>(launch.global[0], bit_mask(type.numeric.scalar) >> 1)};
  }
  // And in a launch of several dimensions, a short vector of them is its extents.
  if (type.is_vector() && is_integer(type.numeric.scalar) && launch.global.size() > 1 &&
      type.numeric.width <= 4) {
    for (size_t axis = 0; axis < std::min(launch.global.size(), value.lanes.size()); ++axis) {
      value.lanes[axis] =
          std::min<uint64_t>(launch.global[axis], bit_mask(type.numeric.scalar) >> 1);
    }
  }
  return {name, ValueArg{std::move(value)}};
}

void enlarge(Argument& argument, size_t bytes, size_t element_size) {
  const auto grow = [&](size_t& count, NumericType type) {
    const size_t step = std::max(element_size, type.byte_size());
    const size_t wanted = std::max(bytes, 2 * count * type.byte_size());
    count = (wanted + step - 1) / step * step / type.byte_size();
  };
  if (auto* buffer = std::get_if<BufferArg>(&argument.value)) {
    grow(buffer->data.count, buffer->data.type);
  } else if (auto* local = std::get_if<LocalArg>(&argument.value)) {
    grow(local->count, local->type);
  }
}

}  // namespace clhunt::oracle::inference
