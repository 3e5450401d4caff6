// The strings of a host program that hold OpenCL C.
#pragma once

#include "testcase/formats/host_program.hpp"

namespace clhunt::testcase {

// How much of a text is known before the program runs.
enum class Known : uint8_t {
  All,
  Part,      // the program puts more around it
  Template,  // the program fills holes in it
};

// Pieces that the host language, or clCreateProgramWithSource, joins into one text.
struct HostString {
  std::string text;
  int line = 1;  // on which it starts
  Known known = Known::All;
};

// Whether the text defines a kernel, also through a macro of its own or of the build options.
bool defines_kernel(std::string_view text, std::string_view options = {});

// In the order of the program. Throws InputError, without a position.
std::vector<HostString> find_kernel_strings(HostProgram& host, std::string_view options);

}  // namespace clhunt::testcase
