// A host-API program as text, one call to a line.
#pragma once

#include "testcase/api/program.hpp"
#include "testcase/case.hpp"

namespace clhunt::api {

// Whether the source opens with the word `host-api`. Only the reader of cases needs to ask.
bool is_host_text(std::string_view source);
// ".clapi" or ".cl".
std::string extension_of(const Case& test);

// Throws InputError, whose message starts with the line.
HostRun parse_host_run(std::string source, int first_line);
std::string format_program(const HostProgram& program);
std::string format_call(const Call& call);
HostRun host_run(const HostProgram& program);
// The same header over another program.
Case with_program(Case test, const HostProgram& program);

std::string_view name_of(Verb verb);
std::string_view name_of(Flag flag);

}  // namespace clhunt::api
