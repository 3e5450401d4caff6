// The specification's "Addressing and Filter Modes".
#pragma once

#include "oracle/builtins/pure/image.hpp"

namespace clhunt::oracle {

constexpr bool is_layered(ImageKind kind) {
  return kind == ImageKind::Image1dArray || kind == ImageKind::Image2dArray;
}

// The number of coordinates before the layer.
constexpr int filtered_axes(ImageKind kind) {
  if (kind == ImageKind::Image3d) return 3;
  return kind == ImageKind::Image2d || kind == ImageKind::Image2dArray ? 2 : 1;
}

struct SampledImage {
  const ImageArg& image;
  const PixelSource& pixels;
  SamplerArg sampler;
  Scalar colour;
  const Context& context;
};

// Exact for unnormalised coordinates and the nearest filter. For other samplers the specification
// states no precision, and the result covers a tolerance wider than the conformance suite's.
Value sample_image(const SampledImage& source, const Value& coordinates);

}  // namespace clhunt::oracle
