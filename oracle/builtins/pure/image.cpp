#include "oracle/builtins/pure/image.hpp"

#include <fmt/core.h>

#include "oracle/builtins/pure/pixel.hpp"
#include "oracle/builtins/pure/sampling.hpp"

namespace clhunt::oracle {
namespace {

// The index of the pixel that integer coordinates name; nothing if they are outside the image.
std::optional<size_t> pixel_index(const ImageArg& image, const Value& coordinates) {
  size_t index = 0;
  for (int axis = filtered_axes(image.kind) + (is_layered(image.kind) ? 1 : 0); axis-- > 0;) {
    const int64_t position = sign_extend(Scalar::Int, coordinates[axis].bits);
    if (position < 0 || static_cast<size_t>(position) >= image.size[axis]) return std::nullopt;
    index = index * image.size[axis] + static_cast<size_t>(position);
  }
  return index;
}

// The least known of the coordinates that count. The fourth of a 3D image's does not.
Lane worst_coordinate(const ImageArg& image, const Value& coordinates) {
  Lane worst = {};
  for (int axis = 0; axis < filtered_axes(image.kind) + (is_layered(image.kind) ? 1 : 0); ++axis) {
    worst = worse(worst, coordinates[axis]);
  }
  return worst;
}

bool sampler_suits(const SamplerArg& sampler, Scalar coordinate, Scalar colour) {
  const bool repeats = sampler.addressing >= Addressing::Repeat;
  if (repeats && !sampler.normalized) return false;
  if (sampler.filter == Filter::Linear && is_integer(colour)) return false;
  return is_floating(coordinate) || (!sampler.normalized && sampler.filter == Filter::Nearest);
}

uint64_t channel_type_constant(ChannelType type) {
  // The three packed types lie between CLK_UNORM_INT16 and CLK_SIGNED_INT8.
  return 0x10D0 + static_cast<uint64_t>(type) + (type >= ChannelType::SignedInt8 ? 3 : 0);
}

uint64_t channel_order_constant(ChannelOrder order) {
  // CLK_RGB lies between CLK_RA and CLK_RGBA.
  return 0x10B0 + static_cast<uint64_t>(order) + (order >= ChannelOrder::RGBA ? 1 : 0);
}

}  // namespace

std::optional<SamplerArg> decode_sampler(uint64_t flags) {
  const uint64_t addressing = flags >> 1 & 7;
  const uint64_t filter = flags >> 4;
  if (addressing > static_cast<uint64_t>(Addressing::MirroredRepeat) || filter > 2) {
    return std::nullopt;
  }
  return SamplerArg{(flags & 1) != 0, static_cast<Addressing>(addressing),
                    filter == 2 ? Filter::Linear : Filter::Nearest};
}

Value read_image(const ImageArg& image, const PixelSource& pixels, Scalar result,
                 const std::optional<SamplerArg>& sampler, const Value& coordinates,
                 const Context& context) {
  const Value invalid({result, 4}, Lane::unspecified(Cause::ImageAccess, context.line));
  if (!suits(image.format.type, result)) return invalid;
  const Lane worst = worst_coordinate(image, coordinates);
  if (worst.is_opaque()) return Value({result, 4}, worst);
  if (sampler) {
    if (!sampler_suits(*sampler, coordinates.scalar(), result)) return invalid;
    return sample_image({image, pixels, *sampler, result, context}, coordinates);
  }
  if (!worst.is_exact()) return Value({result, 4}, opaque(worst, context.line));
  const std::optional<size_t> index = pixel_index(image, coordinates);
  return index ? decode_pixel(image.format, pixels(*index), result, context) : invalid;
}

PixelWrite write_image(const ImageArg& image, const Value& coordinates, const Value& colour,
                       const Context& context) {
  if (!suits(image.format.type, colour.scalar())) {
    throw UndefinedOperation(fmt::format("image write of {}, which its channel type does not take",
                                         name_of(colour.type())));
  }
  const std::optional<size_t> index = pixel_index(image, coordinates);
  if (!index) throw UndefinedOperation("image write out of bounds");
  return {*index, encode_pixel(image.format, colour, context)};
}

std::optional<Value> query_image(std::string_view function, const ImageArg& image) {
  const auto int_value = [](uint64_t number) { return Value(Scalar::Int, Lane::exact(number)); };
  const int axes = filtered_axes(image.kind);
  if (function == "get_image_width") return int_value(image.size[0]);
  if (function == "get_image_height") return int_value(image.size[1]);
  if (function == "get_image_depth") return int_value(image.size[2]);
  if (function == "get_image_channel_data_type") {
    return int_value(channel_type_constant(image.format.type));
  }
  if (function == "get_image_channel_order") {
    return int_value(channel_order_constant(image.format.order));
  }
  if (function == "get_image_array_size" && is_layered(image.kind)) {
    return Value(Scalar::ULong, Lane::exact(image.size[axes]));
  }
  if (function != "get_image_dim") return std::nullopt;
  Value sizes({Scalar::Int, axes == 3 ? 4 : 2});
  for (int axis = 0; axis < axes; ++axis) sizes[axis] = Lane::exact(image.size[axis]);
  return sizes;
}

}  // namespace clhunt::oracle
