// What a device offers. The generator stays within it, the oracle takes its float rules from it,
// and the runner calls a case that needs more `unsupported`.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/argument.hpp"

namespace clhunt {

// Feature names of our own, beside extensions (cl_khr_fp64) and OpenCL C 3 feature macros
// (__opencl_c_images). A device has the macro's name whenever it has the feature, whatever its
// version.
namespace feature {
inline constexpr std::string_view kVectorSubscript = "vector-subscript";  // v[i] builds
inline constexpr std::string_view kOpenClC12 = "opencl-c-1.2";
inline constexpr std::string_view kOpenClC20 = "opencl-c-2.0";
inline constexpr std::string_view kOpenClC30 = "opencl-c-3.0";
inline constexpr std::string_view kOpenClC31 = "opencl-c-3.1";
inline constexpr std::string_view kCppForOpenCl = "cl_ext_cxx_for_opencl";
inline constexpr std::string_view kLinker = "linker";
inline constexpr std::string_view kNonUniformGroups = "non-uniform-groups";
inline constexpr std::string_view kFloatDenormals = "float-denormals";
inline constexpr std::string_view kFloatInfNan = "float-inf-nan";  // optional if embedded
inline constexpr std::string_view kHalfDenormals = "half-denormals";
inline constexpr std::string_view kHalfRoundsToNearest = "half-rounds-to-nearest";
inline constexpr std::string_view kRoundedDivideSqrt = "rounded-divide-sqrt";
inline constexpr std::string_view kFullProfile = "full-profile";
inline constexpr std::string_view kInt64 = "__opencl_c_int64";
inline constexpr std::string_view kImages = "__opencl_c_images";
inline constexpr std::string_view kFp64 = "cl_khr_fp64";
inline constexpr std::string_view kFp16 = "cl_khr_fp16";

// For each version that clCreateProgramWithIL takes, such as "1.2".
inline std::string spirv_version(std::string_view version) {
  return std::string("spir-v-").append(version);
}
}  // namespace feature

// The defaults are the least that a full profile with images offers.
struct ImageLimits {
  std::array<size_t, 2> extent_2d = {8192, 8192};  // the width holds for 1D images too
  std::array<size_t, 3> extent_3d = {2048, 2048, 2048};
  size_t array_layers = 2048;
  size_t buffer_pixels = 65536;  // of an image1d_buffer_t
  size_t read_arguments = 128;
  size_t write_arguments = 8;
  size_t samplers = 16;
  bool operator==(const ImageLimits&) const = default;
};

struct Capabilities {
  std::vector<std::string> features;
  size_t max_group_size = 256;
  std::array<size_t, 3> max_group_extent = {256, 256, 64};
  size_t local_memory_bytes = 16384;
  size_t max_buffer_bytes = size_t{128} << 20;
  int address_bits = 64;
  std::vector<ImageFormat> image_formats;  // that 2D images can be both read and written in
  int opencl_version = 0;  // as in __OPENCL_VERSION__, such as 300; 0 where there is no device
  std::vector<size_t> sub_group_sizes;  // that a kernel may require; empty if unknown
  size_t global_memory_bytes = size_t{128} << 20;
  size_t max_parameter_bytes = 1024;  // of all arguments of a kernel together
  size_t max_constant_bytes = 65536;  // of one buffer
  size_t max_constant_arguments = 8;
  size_t printf_buffer_bytes = size_t{1} << 20;  // for one launch
  ImageLimits image_limits;

  bool has(std::string_view name) const {
    return std::ranges::find(features, name) != features.end();
  }
  bool operator==(const Capabilities&) const = default;
};

// For work without a device: every language feature, and the loosest float rules that a full
// profile allows, so that an expected output holds on any device that can run the case.
Capabilities generic_capabilities();

// What common devices all have: OpenCL C 1.2 with 64-bit integers and vector subscripts, and
// nothing optional.
Capabilities baseline_capabilities();

}  // namespace clhunt
