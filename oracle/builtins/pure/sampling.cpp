#include "oracle/builtins/pure/sampling.hpp"

#include <cmath>
#include <vector>

#include "oracle/builtins/pure/pixel.hpp"
#include "oracle/values/float_set.hpp"

namespace clhunt::oracle {
namespace {

constexpr double kPositionTolerance = 1.0 / 16;  // in pixels
constexpr double kBlendTolerance = 1.0 / 64;     // of the largest value blended
constexpr double kFarthestPosition = 0x1p16;     // beyond it a float's own rounding is too coarse

using Position = std::array<double, 3>;  // in pixels; a layer is already a whole number
using Texel = std::array<int64_t, 3>;

// Nothing for the border.
std::optional<int64_t> addressed(Addressing addressing, int64_t index, int64_t size) {
  const auto modulo = [&](int64_t period) { return (index % period + period) % period; };
  switch (addressing) {
    case Addressing::ClampToEdge: return std::clamp<int64_t>(index, 0, size - 1);
    case Addressing::Repeat: return modulo(size);
    case Addressing::MirroredRepeat:
      return std::min(modulo(2 * size), 2 * size - 1 - modulo(2 * size));
    default: return 0 <= index && index < size ? std::optional(index) : std::nullopt;
  }
}

Value uniform_colour(const SampledImage& source, const Lane& lane) {
  return Value({source.colour, 4}, lane);
}

Value texel_colour(const SampledImage& source, const Texel& texel) {
  size_t index = 0;
  for (int axis = 3; axis-- > 0;) {
    const auto size = static_cast<int64_t>(source.image.size[axis]);
    const std::optional<int64_t> inside = addressed(source.sampler.addressing, texel[axis], size);
    if (inside) {
      index = index * source.image.size[axis] + static_cast<size_t>(*inside);
    } else if (source.sampler.addressing == Addressing::Clamp) {
      return border_colour(source.image.format, source.colour);
    } else {
      return uniform_colour(source, Lane::unspecified(Cause::ImageAccess, source.context.line));
    }
  }
  return decode_pixel(source.image.format, source.pixels(index), source.colour, source.context);
}

Value nearest_colour(const SampledImage& source, const Position& position) {
  Texel texel = {};
  for (int axis = 0; axis < 3; ++axis) {
    texel[axis] = static_cast<int64_t>(std::floor(position[axis]));
  }
  return texel_colour(source, texel);
}

Value blended_colour(const SampledImage& source, const Position& position) {
  const int axes = filtered_axes(source.image.kind);
  std::array<double, 4> low = {};
  std::array<double, 4> high = {};
  std::array<double, 4> largest = {};
  for (int corner = 0; corner < 1 << axes; ++corner) {
    Position neighbour = position;
    double weight = 1;
    for (int axis = 0; axis < axes; ++axis) {
      neighbour[axis] = std::floor(position[axis] - 0.5) + (corner >> axis & 1);
      weight *= 1 - std::fabs(position[axis] - 0.5 - neighbour[axis]);
    }
    const Value colour = nearest_colour(source, neighbour);
    for (int i = 0; i < 4; ++i) {
      const std::optional<FloatSet> set = float_set(source.colour, colour[i]);
      if (!set || !set->is_finite()) {
        return uniform_colour(source,
                              Lane::unknown(Cause::ImplementationDefined, source.context.line));
      }
      low[i] += weight * set->low;
      high[i] += weight * set->high;
      largest[i] = std::max({largest[i], -set->low, set->high});
    }
  }
  // A filter may work in the precision of the stored channel.
  const NumericType stored = pixel_type(source.image.format);
  const double step = is_integer(stored.scalar) ? std::ldexp(4.0, -bit_width(stored.scalar))
                                                : format_of(stored.scalar).min_normal;
  Value result({source.colour, 4});
  for (int i = 0; i < 4; ++i) {
    const double error = kBlendTolerance * largest[i] + step;
    result[i] = result_lane(
        source.colour, enclosing(source.colour, low[i] - error, high[i] + error), source.context);
  }
  return result;
}

// The positions along one axis at which the colour has its extremes; none if there are too many.
std::vector<double> axis_positions(const SampledImage& source, int axis, const FloatSet& set) {
  const auto size = static_cast<double>(source.image.size[axis]);
  if (axis == filtered_axes(source.image.kind)) {
    const auto layer = [&](double w) { return std::clamp(std::rint(w), 0.0, size - 1); };
    if (layer(set.low) != layer(set.high)) return {};
    return {layer(set.low)};
  }
  const bool exact = !source.sampler.normalized && source.sampler.filter == Filter::Nearest;
  const double scale = source.sampler.normalized ? size : 1;
  const double tolerance = exact ? 0 : kPositionTolerance;
  const double low = set.low * scale - tolerance;
  const double high = set.high * scale + tolerance;
  if (high - low >= 1 || std::max(-low, high) > (exact ? 0x1p31 : kFarthestPosition)) return {};
  if (low == high) return {low};
  const double centre = std::floor((low + high) / 2) + 0.5;
  return {low, std::clamp(centre, low, high), high};
}

Value colour_at_any(const SampledImage& source, const std::array<std::vector<double>, 3>& places) {
  const int line = source.context.line;
  std::optional<Value> result;
  for (const double u : places[0]) {
    for (const double v : places[1]) {
      for (const double w : places[2]) {
        const Value colour = source.sampler.filter == Filter::Nearest
                                 ? nearest_colour(source, {u, v, w})
                                 : blended_colour(source, {u, v, w});
        if (!result) result = colour;
        for (int i = 0; i < 4; ++i) {
          Lane& lane = (*result)[i];
          // A read that is only perhaps outside the image is not surely the kernel's fault.
          lane = lane.is_indeterminate() == colour[i].is_indeterminate()
                     ? either(source.colour, lane, colour[i], line)
                     : Lane::unknown(Cause::ImplementationDefined, line);
        }
      }
    }
  }
  return result.value_or(uniform_colour(source, Lane::unknown(Cause::InexactOperand, line)));
}

}  // namespace

Value sample_image(const SampledImage& source, const Value& coordinates) {
  const ImageKind kind = source.image.kind;
  const Scalar type = coordinates.scalar();
  const int line = source.context.line;
  std::array<std::vector<double>, 3> places = {{{0.0}, {0.0}, {0.0}}};
  for (int axis = 0; axis < filtered_axes(kind) + (is_layered(kind) ? 1 : 0); ++axis) {
    std::optional<FloatSet> set = float_set(type, coordinates[axis]);
    if (set && !set->is_finite() && (coordinates[axis].is_exact() || !set->has_numbers())) {
      return uniform_colour(source, Lane::unspecified(Cause::ImageAccess, line));
    }
    if (!set || !set->is_finite()) {
      return uniform_colour(source, Lane::unknown(Cause::InexactOperand, line));
    }
    if (is_floating(type) && set->has_denormals(type)) set->add(0);
    places[axis] = axis_positions(source, axis, *set);
  }
  return colour_at_any(source, places);
}

}  // namespace clhunt::oracle
