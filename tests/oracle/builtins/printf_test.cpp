#include "oracle/builtins/pure/printf.hpp"

#include <gtest/gtest.h>

#include "oracle/values/context.hpp"
#include "tests/oracle/values/lane_text.hpp"

namespace clhunt::oracle {
namespace {

std::string printed(const char* format, const char* value) {
  const std::array<PrintfArgument, 1> arguments = {parse_value(value)};
  return format_printf(format, arguments).value_or("not known");
}

TEST(Printf, Formats) {
  const std::array<const char*, 3> rows[] = {
      {"100%% %+05d\n", "int 42", "100% +0042\n"},
      {"%hhx", "int -1", "ff"},
      {"%u", "uint 4294967295", "4294967295"},
      {"%ld", "long -5000000000", "-5000000000"},
      {"%#v4hhx", "uchar4 1 2 0 255", "0x1,0x2,0,0xff"},
      {"%2.2v2hlf", "float2 1 -2.5", "1.00,-2.50"},
      {"%-3c|", "int 65", "A  |"},
      {"%.2f", "double 1.2301..1.2302", "1.23"},
      {"%.4f", "double 1.2301..1.2302", "not known"},
      {"%f", "double nan", "not known"},
      {"%a", "double 1", "not known"},
      {"%p", "ulong unknown", "not known"},
  };
  for (const auto& [format, value, expected] : rows) EXPECT_EQ(printed(format, value), expected);
  const std::array<PrintfArgument, 1> literal = {std::string("%n text")};
  EXPECT_EQ(format_printf("[%.4s]", literal), "[%n t]");
}

TEST(Printf, MisuseIsUndefined) {
  const std::array<const char*, 2> rows[] = {
      {"%d", "long 1"},     {"%f", "int 1"},
      {"%v2d", "int2 1 2"}, {"%v2hd", "int2 1 2"},
      {"%v5hld", "int 1"},  {"%n", "int 1"},
      {"%*d", "int 1"},     {"%d %d", "int 1"},
      {"%s", "int 1"},      {"%d", "int uninitialised"},
      {"%", "int 1"},
  };
  for (const auto& [format, value] : rows) {
    EXPECT_THROW(printed(format, value), UndefinedOperation) << format;
  }
}

}  // namespace
}  // namespace clhunt::oracle
