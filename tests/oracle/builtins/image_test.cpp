#include "oracle/builtins/pure/image.hpp"

#include <gtest/gtest.h>

#include "oracle/values/allowed.hpp"
#include "tests/oracle/values/lane_text.hpp"

namespace clhunt::oracle {
namespace {

// Four pixels by two, each holding ten times its index.
Value read_ramp(ImageKind kind, const std::optional<SamplerArg>& sampler, const char* coordinates) {
  const ImageArg image = {kind, {ChannelOrder::R, ChannelType::Float}, {4, 2, 1}};
  const PixelSource pixels = [](size_t index) {
    return Value(Scalar::Float, Lane::exact(encode(Scalar::Float, 10.0 * index)));
  };
  return read_image(image, pixels, Scalar::Float, sampler, parse_value(coordinates), kIeee);
}

TEST(Images, AddressingChoosesThePixel) {
  using enum Addressing;
  const std::tuple<std::optional<SamplerArg>, const char*, const char*> rows[] = {
      {std::nullopt, "int2 1 1", "50"},
      {std::nullopt, "int2 4 0", "unspecified"},
      {SamplerArg{false, None}, "float2 2.99 0", "20"},
      {SamplerArg{false, None}, "int2 -1 0", "unspecified"},
      {SamplerArg{false, ClampToEdge}, "int2 9 -3", "30"},
      {SamplerArg{false, Clamp}, "int2 9 1", "0"},
      {SamplerArg{false, Repeat}, "float2 0 0", "unspecified"},
      {SamplerArg{true, ClampToEdge}, "int2 0 0", "unspecified"},
      {SamplerArg{true, Repeat}, "float2 -0.125 0.25", "30"},
      {SamplerArg{true, MirroredRepeat}, "float2 1.375 0.25", "20"},
      {SamplerArg{true, ClampToEdge}, "float2 0.5 0.25", "10..20"},
  };
  for (const auto& [sampler, coordinates, red] : rows) {
    EXPECT_EQ(show(Scalar::Float, read_ramp(ImageKind::Image2d, sampler, coordinates)[0]),
              show(Scalar::Float, parse_lane(Scalar::Float, red)))
        << coordinates;
  }
  EXPECT_EQ(show(read_ramp(ImageKind::Image1dArray, SamplerArg{false, Clamp}, "float2 1 7.5")),
            canonical("float4 50 0 0 1"));
}

TEST(Images, LinearFilterBlendsNeighbours) {
  const SamplerArg linear = {false, Addressing::ClampToEdge, Filter::Linear};
  const Allowed red =
      allowed(Scalar::Float, read_ramp(ImageKind::Image2d, linear, "float2 2 1")[0], {});
  EXPECT_TRUE(admits(red, Scalar::Float, encode(Scalar::Float, 35)));
  EXPECT_FALSE(admits(red, Scalar::Float, encode(Scalar::Float, 30)));
  EXPECT_FALSE(admits(red, Scalar::Float, encode(Scalar::Float, 40)));
}

TEST(Images, FormatsConvertBothWays) {
  using enum ChannelOrder;
  using enum ChannelType;
  const std::tuple<ImageFormat, const char*, const char*, const char*> rows[] = {
      {{BGRA, UnormInt8}, "float4 2 0 -inf 1", "uchar4 0 0 255 255", "float4 1 0 0 1"},
      {{RA, SignedInt8}, "int4 -300 1 2 7", "char2 -128 7", "int4 -128 0 0 7"},
      {{Intensity, HalfFloat}, "float4 0.5 1 2 3", "half 0.5", "float4 0.5 0.5 0.5 0.5"},
      {{A, UnsignedInt16}, "uint4 1 2 3 70000", "ushort 65535", "uint4 0 0 0 65535"},
      {{R, SnormInt8}, "float4 -1 0 0 0", "char -127", "float4 -1 0 0 1"},
  };
  const Value origin = parse_value("int2 0 0");
  for (const auto& [format, colour, stored, read_back] : rows) {
    const ImageArg image = {ImageKind::Image2d, format};
    const Value pixel = write_image(image, origin, parse_value(colour), kIeee).pixel;
    EXPECT_EQ(show(pixel), canonical(stored));
    const PixelSource pixels = [&](size_t) { return Value(pixel); };
    EXPECT_EQ(show(read_image(image, pixels, parse_value(colour).scalar(), {}, origin, kIeee)),
              canonical(read_back));
  }
}

TEST(Images, BadWritesAreUndefined) {
  const ImageArg image = {ImageKind::Image3d, {ChannelOrder::R, ChannelType::UnormInt8}, {2, 3, 4}};
  const Value grey = parse_value("float4 0.5 0 0 0");
  const PixelWrite write = write_image(image, parse_value("int4 1 2 3 9"), grey, kIeee);
  EXPECT_EQ(write.index, 23);
  EXPECT_EQ(show(write.pixel), "uchar 127..128");
  EXPECT_THROW(write_image(image, parse_value("int4 2 0 0 0"), grey, kIeee), UndefinedOperation);
  EXPECT_THROW(write_image(image, parse_value("int4 0 0 0 0"), parse_value("int4 0 0 0 0"), kIeee),
               UndefinedOperation);
}

TEST(Images, QueriesAndSamplerFlags) {
  const ImageArg image = {ImageKind::Image2dArray, {}, {2, 3, 4}};
  EXPECT_EQ(show(*query_image("get_image_dim", image)), "int2 2 3");
  EXPECT_EQ(show(*query_image("get_image_array_size", image)), "ulong 4");
  EXPECT_EQ(query_image("get_image_channel_order", image).value()[0].bits, 0x10B5);
  EXPECT_EQ(query_image("get_image_channel_data_type", image).value()[0].bits, 0x10DE);
  EXPECT_EQ(decode_sampler(0x27), (SamplerArg{true, Addressing::Repeat, Filter::Linear}));
  EXPECT_FALSE(decode_sampler(0x1e));
}

}  // namespace
}  // namespace clhunt::oracle
