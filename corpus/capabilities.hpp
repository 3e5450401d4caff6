// What a device offers. The generator stays within it, the oracle takes its float rules from it,
// and the runner calls a case that needs more `unsupported`.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/argument.hpp"

namespace clhunt {

// Feature names of our own, beside extensions (cl_khr_fp64) and OpenCL C 3 feature macros
// (__opencl_c_images). A device has the macro's name whenever it has the feature, whatever its
// version.
namespace feature {
inline constexpr std::string_view kVectorSubscript = "vector-subscript";  // v[i] builds
inline constexpr std::string_view kOpenClC12 = "opencl-c-1.2";
inline constexpr std::string_view kOpenClC20 = "opencl-c-2.0";
inline constexpr std::string_view kOpenClC30 = "opencl-c-3.0";
inline constexpr std::string_view kLinker = "linker";
inline constexpr std::string_view kNonUniformGroups = "non-uniform-groups";
inline constexpr std::string_view kFloatDenormals = "float-denormals";
inline constexpr std::string_view kHalfDenormals = "half-denormals";
inline constexpr std::string_view kHalfRoundsToNearest = "half-rounds-to-nearest";
inline constexpr std::string_view kRoundedDivideSqrt = "rounded-divide-sqrt";
inline constexpr std::string_view kFullProfile = "full-profile";
inline constexpr std::string_view kInt64 = "__opencl_c_int64";
inline constexpr std::string_view kImages = "__opencl_c_images";
inline constexpr std::string_view kFp64 = "cl_khr_fp64";
inline constexpr std::string_view kFp16 = "cl_khr_fp16";
}  // namespace feature

struct Capabilities {
  std::vector<std::string> features;
  size_t max_group_size = 256;
  std::array<size_t, 3> max_group_extent = {256, 256, 64};
  size_t local_memory_bytes = 16384;
  size_t max_buffer_bytes = size_t{128} << 20;
  int address_bits = 64;
  std::vector<ImageFormat> image_formats;  // that 2D images can be both read and written in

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
