#pragma once

#include <filesystem>

#include "testcase/case.hpp"

namespace clhunt::testcase {

// Copies the files that the source of `file` includes into it, and takes -I out of the options.
// A file is sought beside its includer; in each -I folder, relative to the working folder and then
// to `file`; beside `file`; and in the working folder. Conditions are left to the compiler.
//
// If anything is copied, #line directives give every line its place, and `source_line` becomes 1.
// Throws InputError.
void inline_includes(KernelRun& test, const std::filesystem::path& file);

}  // namespace clhunt::testcase
