// The header of NumPy's .npy format. Each function throws InputError, without the file's name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "testcase/numeric_type.hpp"

namespace clhunt::testcase {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";
inline constexpr size_t kLongestNpyHeader = size_t{1} << 17;

struct NpyHeader {
  size_t size = 0;    // the data follows it
  std::string dtype;  // "<f4", or a list of fields
  std::vector<size_t> shape;

  bool is_record() const { return dtype.starts_with('[') || dtype.starts_with("|V"); }
  bool is_big_endian() const { return dtype.starts_with('>'); }
};

// `start` is the file, or its first kLongestNpyHeader bytes. Refuses Fortran order.
NpyHeader parse_npy_header(std::string_view start);

// How many lanes of `scalar` the array has. Throws if its dtype is another. Not for records.
size_t npy_lane_count(const NpyHeader& header, Scalar scalar);

}  // namespace clhunt::testcase
