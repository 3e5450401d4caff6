#include "testcase/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "testcase/input_error.hpp"
#include "testcase/lane_list.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

[[noreturn]] void refuse_npy_header() { throw InputError("its .npy header is damaged"); }

// The header is a Python dictionary. This gives the text from a key's value on.
std::string_view npy_value(std::string_view dictionary, std::string_view key) {
  const size_t at = std::min(dictionary.rfind(fmt::format("'{}':", key)),
                             dictionary.rfind(fmt::format("\"{}\":", key)));
  if (at == std::string_view::npos) refuse_npy_header();
  return trim(dictionary.substr(at + key.size() + 3));
}

std::string npy_dtype(std::string_view value) {
  if (value.starts_with('[')) return std::string(value.substr(0, value.rfind(']') + 1));
  if (value.empty()) refuse_npy_header();
  return std::string(value.substr(1, value.find(value[0], 1) - 1));
}

std::string_view npy_code_of(Scalar scalar) {
  constexpr std::array<std::string_view, kScalars.size()> kCodes = {
      "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"};
  return kCodes.at(static_cast<size_t>(scalar));
}

// "float32" for "f4".
std::string numpy_name_of(std::string_view code) {
  const std::map<char, std::string_view> kinds = {
      {'i', "int"}, {'u', "uint"}, {'f', "float"}, {'c', "complex"}};
  if (code.size() < 2 || code.size() > 3 || !kinds.contains(code[0]) || !is_decimal(code.substr(1)))
    return code == "b1" ? "bool" : excerpt(code);
  return fmt::format("{}{}", kinds.at(code[0]), 8 * std::stoi(std::string(code.substr(1))));
}

}  // namespace

NpyHeader parse_npy_header(std::string_view start) {
  if (!start.starts_with(kNpyMagic))
    throw InputError("it is not in the .npy format; give raw data another extension");
  if (start.size() < 12) refuse_npy_header();
  const size_t length_size = start[6] == 1 ? 2 : 4;
  const size_t length = load_bits(reinterpret_cast<const uint8_t*>(&start[8]), length_size);
  NpyHeader header{8 + length_size + length};
  if (header.size > start.size()) refuse_npy_header();
  const std::string_view dictionary = start.substr(8 + length_size, length);
  header.dtype = npy_dtype(npy_value(dictionary, "descr"));
  const std::string_view shape = npy_value(dictionary, "shape");
  for (const std::string_view size : split_words(shape.substr(0, shape.find(')')), "(, L")) {
    if (!is_decimal(size)) refuse_npy_header();
    header.shape.push_back(parse_lane(Scalar::ULong, size));
  }
  if (npy_value(dictionary, "fortran_order").starts_with("True") &&
      std::ranges::count_if(header.shape, [](size_t size) { return size > 1; }) > 1) {
    throw InputError(
        "the array is in Fortran order; save numpy.ascontiguousarray(a) for rows that lie "
        "together, or a.T for the memory as it is");
  }
  return header;
}

size_t npy_lane_count(const NpyHeader& header, Scalar scalar) {
  std::string_view code = header.dtype;
  if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
  const bool is_complex =
      (code == "c8" && scalar == Scalar::Float) || (code == "c16" && scalar == Scalar::Double);
  if (code != npy_code_of(scalar) && !is_complex && !(code == "b1" && byte_size(scalar) == 1)) {
    throw InputError(fmt::format("its dtype is {}, and {} needs {}", numpy_name_of(code),
                                 name_of(scalar), numpy_name_of(npy_code_of(scalar))));
  }
  size_t lanes = is_complex ? 2 : 1;
  for (const size_t size : header.shape) {
    if (__builtin_mul_overflow(lanes, size, &lanes) || lanes > SIZE_MAX / byte_size(scalar))
      refuse_npy_header();
  }
  return lanes;
}

}  // namespace clhunt::testcase
