#include <fmt/core.h>

#include <functional>

#include "oracle/inference/inference.hpp"
#include "syntax/walk.hpp"

namespace clhunt::oracle::inference {
namespace {

using syntax::Type;
using syntax::TypeKind;

// Lists of values repeat after this many, a prime, so that rows and lanes differ.
constexpr size_t kPeriod = 13;
// Larger structs are filled once, and that pattern repeats.
constexpr size_t kLargestVariedStruct = 64;
constexpr size_t kLargestFilledStruct = size_t{1} << 20;
// Enough distinct values for each work-item of a guessed launch.
constexpr size_t kDistinctPeriod = 1021;

// Where the next values come from.
struct Samples {
  Filling filling = Filling::Varied;
  size_t size = 0;
  size_t salt = 0;

  size_t period() const { return filling == Filling::Distinct ? kDistinctPeriod : kPeriod; }

  // Whole numbers keep floating arithmetic exact, so that the output can be checked closely.
  uint64_t at(Scalar scalar, size_t index) const {
    uint64_t value = 1 + (salt + index) * 5 % kPeriod;
    if (filling == Filling::Zeros || filling == Filling::Ones)
      value = filling == Filling::Ones ? 1 : 0;
    if (filling == Filling::Distinct) value = index;
    if (is_integer(scalar))
      return (filling == Filling::Sizes ? size : value) & bit_mask(scalar) >> 1;
    return encode_float(scalar,
                        static_cast<double>(value) / (filling == Filling::Fractions ? 16 : 1));
  }
};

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

Elements aggregate_elements(const syntax::Tree& tree, const Type& type, size_t count,
                            const Samples& samples) {
  if (type.size > kLargestFilledStruct) return {{Scalar::UChar, 1}, type.size * count, {1}};
  const size_t varied = std::min(count, type.size <= kLargestVariedStruct ? size_t{3} : size_t{1});
  Bytes memory(type.size * varied);
  size_t filled = 0;
  for (size_t i = 0; i < varied; ++i) {
    for_each_lane(tree, type, i * type.size, [&](Scalar scalar, size_t offset, bool is_bool) {
      const uint64_t bits = is_bool ? 1 : samples.at(scalar, filled++);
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

Elements numeric_elements(NumericType type, size_t count, const Samples& samples) {
  Elements elements = {type, count};
  for (size_t i = 0; i < std::min(samples.period(), elements.lane_count()); ++i) {
    elements.lanes.push_back(samples.at(type.scalar, i));
  }
  return elements;
}

Elements elements_of(const syntax::Tree& tree, const Type& type, size_t count,
                     const Samples& samples) {
  if (type.is_aggregate() && type.size != 0) return aggregate_elements(tree, type, count, samples);
  if (type.kind == TypeKind::Bool) return {type.numeric, count, {1, 0, 1}};
  if (type.kind == TypeKind::Numeric || type.kind == TypeKind::Atomic) {
    return numeric_elements(type.numeric, count, samples);
  }
  return numeric_elements({Scalar::UInt, 1}, count * std::max<size_t>(type.size / 4, 1), samples);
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

ImageArg infer_image(ImageKind kind, ChannelType channels, const Guess& guess,
                     const std::vector<size_t>& offsets, const Samples& samples) {
  constexpr std::array<size_t, 6> kAxes = {1, 2, 3, 2, 3, 1};  // by ImageKind
  ImageArg image = {kind, {ChannelOrder::RGBA, channels}};
  for (size_t axis = 0; axis < kAxes.at(static_cast<size_t>(kind)); ++axis) {
    const size_t offset = axis < offsets.size() ? offsets[axis] : 0;
    const size_t reach = axis < guess.global.size() ? guess.global[axis] + offset : 0;
    image.size.at(axis) = std::max<size_t>(reach, 4) * guess.image_scale;
  }
  image.data = numeric_elements(pixel_type(image.format),
                                image.size[0] * image.size[1] * image.size[2], samples);
  return image;
}

// In a launch of several dimensions, a short vector of sizes is its extents.
Elements integer_value(const Subject& subject, const Guess& guess, size_t position) {
  const NumericType type = subject.type_at(position).numeric;
  const bool is_extents = type.width > 1 && guess.size == 0 && !guess.integers.contains(position);
  const int64_t scalar = integer_for(subject, guess, position);
  Elements value = {type};
  for (size_t lane = 0; lane < value.lane_count(); ++lane) {
    const auto wanted = is_extents && scalar != 0 && lane < guess.global.size()
                            ? static_cast<int64_t>(guess.global[lane])
                            : scalar;
    const auto most = static_cast<int64_t>(bit_mask(type.scalar) >> 1);
    value.lanes.push_back(static_cast<uint64_t>(std::min(wanted, most)) & bit_mask(type.scalar));
  }
  return value;
}

}  // namespace

Argument infer_argument(const Subject& subject, const Guess& guess, size_t position, size_t bytes) {
  const syntax::Tree& tree = subject.tree;
  const syntax::DeclId parameter = tree[subject.kernel].members[position];
  const Type& type = tree.type_of(parameter);
  const std::string name =
      tree[parameter].name.empty() ? fmt::format("#{}", position) : tree[parameter].name;
  const auto filling = guess.fillings.find(position);
  const Samples samples = {filling == guess.fillings.end() ? Filling::Varied : filling->second,
                           size_of(guess), 3 * position};
  if (type.kind == TypeKind::Sampler) return {name, SamplerArg{}};
  if (type.kind == TypeKind::Image) {
    return {name, infer_image(type.image, channel_type_for(tree, subject.kernel, parameter), guess,
                              subject.given.launch.offset, samples)};
  }
  if (subject.guesses_integer(position))
    return {name, ValueArg{integer_value(subject, guess, position)}};
  if (type.kind != TypeKind::Pointer) return {name, ValueArg{elements_of(tree, type, 1, samples)}};
  const Type* view = subject.flow().role(position).viewed_as;
  const Type& element = view != nullptr ? *view : tree[type.element];
  const size_t unit = element.size == 0 ? 4 : element.size;
  Elements data = elements_of(tree, element, (bytes + unit - 1) / unit, samples);
  if (tree[type.element].space == syntax::AddressSpace::Local)
    return {name, LocalArg{data.type, data.count}};
  return {name, BufferArg{std::move(data)}};
}

}  // namespace clhunt::oracle::inference
