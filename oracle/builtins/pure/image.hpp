// read_image*, write_image* and the image queries. The caller keeps the pixels, as Values of
// pixel_type(image.format) numbered row by row; only an image's kind, format and size are read.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "oracle/values/context.hpp"
#include "oracle/values/value.hpp"
#include "testcase/argument.hpp"

namespace clhunt::oracle {

using PixelSource = std::function<Value(size_t index)>;

// The sampler that CLK_* flags spell, with the values that Clang's headers give them.
std::optional<SamplerArg> decode_sampler(uint64_t flags);

// `result` is Float, Half, Int or UInt, after the function's suffix; four such lanes come back.
// They are Unspecified where the sampler, coordinates, format and suffix do not go together.
Value read_image(const ImageArg& image, const PixelSource& pixels, Scalar result,
                 const std::optional<SamplerArg>& sampler, const Value& coordinates,
                 const Context& context);

struct PixelWrite {
  size_t index = 0;
  Value pixel;
};

// Throws UndefinedOperation for coordinates outside the image or a colour of the wrong type. The
// coordinates must be exact.
PixelWrite write_image(const ImageArg& image, const Value& coordinates, const Value& colour,
                       const Context& context);

// get_image_width and its kin; nothing for any other name. get_image_array_size gives a ulong.
std::optional<Value> query_image(std::string_view function, const ImageArg& image);

}  // namespace clhunt::oracle
