// What follows `@arg` in a header, or `--arg` on the command line.
#pragma once

#include <string>
#include <string_view>

#include "testcase/argument.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::testcase {

// OpenCL's names, in lower case and without CL_, CL_ADDRESS_, CL_FILTER_ or CL_MEM_OBJECT_.
inline constexpr EnumNames<ImageKind, 6> kImageKindNames{
    {"image1d", "image2d", "image3d", "image1d_array", "image2d_array", "image1d_buffer"}};
inline constexpr EnumNames<ChannelOrder, 9> kChannelOrderNames{
    {"r", "a", "rg", "ra", "rgba", "bgra", "argb", "intensity", "luminance"}};
inline constexpr EnumNames<ChannelType, 12> kChannelTypeNames{
    {"snorm_int8", "snorm_int16", "unorm_int8", "unorm_int16", "signed_int8", "signed_int16",
     "signed_int32", "unsigned_int8", "unsigned_int16", "unsigned_int32", "half_float", "float"}};
inline constexpr EnumNames<Addressing, 5> kAddressingNames{
    {"none", "clamp_to_edge", "clamp", "repeat", "mirrored_repeat"}};
inline constexpr EnumNames<Filter, 2> kFilterNames{{"nearest", "linear"}};

// view=OF+OFFSET: the argument lies so many bytes into another.
struct View {
  std::string of;
  size_t offset = 0;
};

// An argument as its line gives it. argument_list.hpp reads the file and resolves the view.
struct ArgumentLine {
  Argument argument;
  std::optional<std::string> file;
  std::optional<View> view;
};

// Both throw InputError, without a position.
ArgumentLine parse_argument_line(std::string_view text);
// For a line that has no file and no view.
Argument parse_argument(std::string_view text);

// On one line, with every value that the argument lists.
std::string format_argument(const Argument& argument);
// The same without the values.
std::string format_declaration(const Argument& argument);
// Each with a blank in front.
std::string format_values(const Elements& elements);

// Throws InputError if `count` elements of `type` are more than a case may hold.
void check_element_count(NumericType type, size_t count);
// Throws InputError if `data` has too many lanes to list one by one.
void check_listable(const Elements& data);

}  // namespace clhunt::testcase
