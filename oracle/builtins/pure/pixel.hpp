// Between stored pixels and the colours that a kernel sees.
#pragma once

#include "oracle/values/context.hpp"
#include "oracle/values/value.hpp"
#include "testcase/argument.hpp"

namespace clhunt::oracle {

// Whether a function whose colours have lanes of `colour` may be used on this channel type.
bool suits(ChannelType channel, Scalar colour);

Value decode_pixel(ImageFormat format, const Value& pixel, Scalar colour, const Context& context);
Value encode_pixel(ImageFormat format, const Value& colour, const Context& context);
Value border_colour(ImageFormat format, Scalar colour);

}  // namespace clhunt::oracle
