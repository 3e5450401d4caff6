// A host-API program is the source of a case, one call to a line.
#pragma once

#include "testcase/api/program.hpp"
#include "testcase/case.hpp"

namespace clhunt::api {

// Whether the source opens with the word `host-api`.
bool is_api_case(const Case& test);
// ".clapi" or ".cl".
std::string extension_of(const Case& test);

// Throws InputError, whose message starts with the line.
HostProgram parse_program(const Case& test);
std::string format_program(const HostProgram& program);
std::string format_call(const Call& call);
// The same header over another program.
Case with_program(Case test, const HostProgram& program);

std::string_view name_of(Verb verb);
std::string_view name_of(Flag flag);

}  // namespace clhunt::api
