// Images, where every result is exact: whole coordinates, the nearest pixel, and four channels.
#include <algorithm>

#include "generator/kernel/toolkit.hpp"

namespace clhunt::generator {
namespace {

struct ImageShape {
  ImageKind kind;
  const char* type;
  int axes;
  bool is_layered;
  Language language;
};

constexpr std::array<ImageShape, 5> kImageShapes = {{
    {ImageKind::Image2d, "image2d_t", 2, false, Language::C11},
    {ImageKind::Image3d, "image3d_t", 3, false, Language::C11},
    {ImageKind::Image1d, "image1d_t", 1, false, Language::C12},
    {ImageKind::Image1dArray, "image1d_array_t", 2, true, Language::C12},
    {ImageKind::Image2dArray, "image2d_array_t", 3, true, Language::C12},
}};

bool is_normalised(ImageFormat format) {
  return format.type == ChannelType::UnormInt8 || format.type == ChannelType::UnormInt16;
}

std::optional<ImageFormat> some_exact_format(Builder& b) {
  std::vector<ImageFormat> formats = b.plan.device.image_formats;
  std::erase_if(formats, [&](ImageFormat format) {
    const bool is_whole =
        format.type >= ChannelType::SignedInt8 && format.type <= ChannelType::UnsignedInt32;
    const bool is_float =
        (format.type == ChannelType::Float || is_normalised(format)) && b.plan.has(Feature::Float);
    return format.order != ChannelOrder::RGBA || !(is_whole || is_float);
  });
  if (formats.empty()) return std::nullopt;
  std::ranges::sort(formats, {}, &ImageFormat::type);  // drivers list them in any order
  return b.random.pick(formats);
}

NumericType colour_type(ImageFormat format) {
  const Scalar stored = is_normalised(format) ? Scalar::Float : pixel_type(format).scalar;
  return {is_floating(stored)   ? Scalar::Float
          : is_unsigned(stored) ? Scalar::UInt
                                : Scalar::Int,
          4};
}

std::string function_for(const std::string& verb, NumericType colour) {
  return verb + (is_floating(colour.scalar) ? "f" : is_unsigned(colour.scalar) ? "ui" : "i");
}

Expr add_image(Builder& b, const std::string& type, ImageArg image) {
  const std::string name = b.fresh("image");
  add_parameter(b, type + " " + name, {name, std::move(image)});
  b.import(name, type + " " + name);
  return word(name);
}

Expr add_sampler(Builder& b, Addressing addressing) {
  const std::string name = b.fresh("sampler");
  if (b.random.chance(60) && take_constant_slot(b)) {
    const std::string mode = addressing == Addressing::Clamp ? "CLAMP" : "CLAMP_TO_EDGE";
    b.program.globals.push_back(declaration(
        "constant sampler_t " + name,
        word("CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_" + mode + " | CLK_FILTER_NEAREST")));
  } else {
    add_parameter(b, "sampler_t " + name, {name, SamplerArg{.addressing = addressing}});
    b.import(name, "sampler_t " + name);
  }
  return word(name);
}

// With a sampler, they may lie one pixel outside.
Expr some_coordinates(Builder& b, const ImageArg& image, const ImageShape& shape, bool sampled) {
  std::vector<Expr> parts;
  for (int axis = 0; axis < shape.axes; ++axis) {
    const int margin = sampled && !(shape.is_layered && axis == shape.axes - 1) ? 1 : 0;
    const Expr index = some_index(b, static_cast<int>(image.size.at(axis)) + 2 * margin);
    parts.push_back(cast(Scalar::Int, index) - margin);
  }
  if (shape.axes == 1) return parts[0];
  if (shape.axes == 3) parts.push_back(number(0));
  const NumericType type = {Scalar::Int, static_cast<int>(parts.size())};
  return vector_literal(type, std::move(parts));
}

void emit_image_read(Builder& b, ImageFormat format) {
  ImageShape shape = b.random.pick(kImageShapes);
  if (b.plan.language < shape.language || b.random.chance(40)) shape = kImageShapes[0];
  const bool sampled = b.plan.language < Language::C12 || b.random.chance(70);
  if (!sampled || shape.language == Language::C12) b.requirements.emplace(feature::kOpenClC12);
  ImageArg image = {shape.kind, format};
  for (int axis = 0; axis < shape.axes; ++axis) image.size.at(axis) = b.random.between(2, 5);
  const NumericType pixel = pixel_type(format);
  const Range range = some_range(b, pixel.scalar);
  image.data = some_elements(
      b, pixel, static_cast<int>(image.size[0] * image.size[1] * image.size[2]), range);
  std::vector<Expr> arguments = {add_image(b, std::string("read_only ") + shape.type, image)};
  if (b.random.chance(25)) {
    const int axis = shape.axes > 1 && !shape.is_layered ? b.random.below(2) : 0;
    absorb(b, builtin(axis == 0 ? "get_image_width" : "get_image_height", kInt, {2, 5},
                      {arguments[0]}));
  }
  if (sampled) {
    arguments.push_back(
        add_sampler(b, b.random.one_of({Addressing::Clamp, Addressing::ClampToEdge})));
  }
  arguments.push_back(some_coordinates(b, image, shape, sampled));
  const NumericType colour = colour_type(format);
  const Expr read =
      builtin(function_for("read_image", colour), colour, range, std::move(arguments));
  if (!is_normalised(format)) return absorb(b, read);
  // The read has a small error, which is gone once it is scaled back and rounded.
  const Expr scaled = known_within(read, Range::around_zero(1)) * range.high;
  absorb(b, builtin("convert_int4_rte", {Scalar::Int, 4}, range, {scaled}));
}

void emit_image_write(Builder& b, ImageFormat format) {
  const Geometry& geometry = b.plan.geometry;
  ImageArg image = {ImageKind::Image2d, format};
  image.size = {static_cast<size_t>(geometry.group_size()), static_cast<size_t>(geometry.groups()),
                1};
  image.data = {pixel_type(format), image.size[0] * image.size[1], {0}};
  const Expr name = add_image(b, "write_only image2d_t", std::move(image));
  const Expr own = vector_literal({Scalar::Int, 2},
                                  {cast(Scalar::Int, local_id(b)), cast(Scalar::Int, group_id(b))});
  const NumericType colour = colour_type(format);
  b.emit(builtin(function_for("write_image", colour), {name, own, expression(b, colour)}));
}

}  // namespace

bool image_statement(Builder& b) {
  const std::optional<ImageFormat> format = some_exact_format(b);
  if (!format || !b.can_add_parameter() || !b.plan.has(Feature::Vectors)) return false;
  !b.control().repeats && !is_normalised(*format) && b.random.chance(35)
      ? emit_image_write(b, *format)
      : emit_image_read(b, *format);
  return true;
}

}  // namespace clhunt::generator
