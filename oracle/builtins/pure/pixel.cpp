#include "oracle/builtins/pure/pixel.hpp"

#include <cmath>
#include <string_view>

#include "oracle/values/evaluate.hpp"

namespace clhunt::oracle {
namespace {

constexpr std::string_view kColourLanes = "rgba";

// The colour lane that each stored channel is written from.
std::string_view stored_channels(ChannelOrder order) {
  switch (order) {
    case ChannelOrder::A: return "a";
    case ChannelOrder::RG: return "rg";
    case ChannelOrder::RA: return "ra";
    case ChannelOrder::RGBA: return "rgba";
    case ChannelOrder::BGRA: return "bgra";
    case ChannelOrder::ARGB: return "argb";
    default: return "r";
  }
}

bool is_normalized(ChannelType channel) { return channel <= ChannelType::UnormInt16; }

// The stored value that means 1.0.
double full_scale(Scalar stored) {
  return static_cast<double>(is_unsigned(stored) ? bit_mask(stored) : sign_bit(stored) - 1);
}

// Image hardware may flush and truncate where arithmetic does not.
Context image_context(Context context) {
  context.rules.float_may_flush = true;
  context.rules.half_may_flush = true;
  context.rules.half_may_truncate = true;
  return context;
}

Lane read_normalized(Scalar stored, const Lane& lane, Scalar colour, const Context& context) {
  const std::array operands = {Operand{stored, lane}};
  const auto scale = [&](const Point& p, bool at_range_end) {
    const Real value = std::max<Real>(-1, Real{p[0]} / full_scale(stored));
    const bool prescribed = value == 0 || std::fabs(value) == 1;
    if (prescribed && !at_range_end && !context.rules.is_embedded)
      return FloatSet::of(static_cast<double>(value));
    const double ulps = context.rules.is_embedded ? 2 : 1.5;
    return within_ulps(colour, value, value, at_range_end ? 2 * ulps : ulps, context.rules);
  };
  return evaluate(colour, operands, Slope::Monotonic, scale, context);
}

Lane write_normalized(Scalar colour, const Lane& lane, Scalar stored, const Context& context) {
  const std::array operands = {Operand{colour, lane}};
  const double scale = full_scale(stored);
  const auto quantize = [&](const Point& p, bool) {
    if (std::isnan(p[0])) {
      return context.rules.nan_saturates_to_zero ? FloatSet::of(0) : FloatSet::anything();
    }
    // Below -1, the most negative value and the one above it both mean -1.
    const double least = is_unsigned(stored) ? 0 : -scale - 1;
    const double exact = std::clamp(p[0] * scale, least, scale);
    const double error = context.rules.is_embedded ? 1 : 0.6;  // it may round towards zero
    return FloatSet::between(std::max(std::ceil(exact - error), least),
                             std::clamp(std::floor(exact + error), -scale, scale));
  };
  return evaluate(stored, operands, Slope::Monotonic, quantize, context);
}

Lane one_of(Scalar colour) { return Lane::exact(encode(colour, 1)); }

}  // namespace

bool suits(ChannelType channel, Scalar colour) {
  if (is_normalized(channel) || channel == ChannelType::HalfFloat) return is_floating(colour);
  if (channel == ChannelType::Float) return colour == Scalar::Float;
  return colour == (channel <= ChannelType::SignedInt32 ? Scalar::Int : Scalar::UInt);
}

Value decode_pixel(ImageFormat format, const Value& pixel, Scalar colour, const Context& context) {
  const Context loose = image_context(context);
  Value result({colour, 4});
  result[3] = one_of(colour);
  const std::string_view channels = stored_channels(format.order);
  for (size_t i = 0; i < channels.size(); ++i) {
    result[kColourLanes.find(channels[i])] =
        is_normalized(format.type) ? read_normalized(pixel.scalar(), pixel[i], colour, loose)
                                   : cast(pixel.scalar(), colour, pixel[i], loose);
  }
  if (format.order == ChannelOrder::Intensity) result[3] = result[0];
  if (format.order == ChannelOrder::Intensity || format.order == ChannelOrder::Luminance) {
    result[1] = result[2] = result[0];
  }
  return result;
}

Value encode_pixel(ImageFormat format, const Value& colour, const Context& context) {
  const Context loose = image_context(context);
  Value pixel(pixel_type(format));
  const ConversionMode mode = {.saturate = is_integer(pixel.scalar())};
  const std::string_view channels = stored_channels(format.order);
  for (size_t i = 0; i < channels.size(); ++i) {
    const Lane& lane = colour[kColourLanes.find(channels[i])];
    pixel[i] = is_normalized(format.type)
                   ? write_normalized(colour.scalar(), lane, pixel.scalar(), loose)
                   : convert(colour.scalar(), pixel.scalar(), lane, mode, loose);
  }
  return pixel;
}

Value border_colour(ImageFormat format, Scalar colour) {
  Value result({colour, 4});
  const bool has_alpha = format.order == ChannelOrder::Intensity ||
                         stored_channels(format.order).find('a') != std::string_view::npos;
  if (!has_alpha) result[3] = one_of(colour);
  return result;
}

}  // namespace clhunt::oracle
