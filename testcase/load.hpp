// From a path that a user gave to cases that stand alone.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

// Values from the command line, spelled as in the header, which they override.
struct Overrides {
  std::optional<std::string> kernel;
  std::optional<std::string> options;
  std::optional<std::string> global;
  std::optional<std::string> local;
  std::vector<std::string> arguments;
  std::optional<std::string> module;  // a file of SPIR-V
};

struct NamedCase {
  std::string name;  // the path; "path#part" where the file holds several cases
  Case test;
  // To tell the user: what the file says that was not used, or was used in a way worth knowing.
  // Each is one sentence, without the file's name.
  std::vector<std::string> remarks;
  // The host program builds the source with options or further text that could not be read, so
  // the kernel is not at fault if it does not build or is undefined without them.
  bool options_unknown = false;
};

// The files to load for a path that a user gave: itself, or the case and kernel files in a folder
// and below it, sorted. Throws InputError for a folder that has none.
std::vector<std::filesystem::path> case_files(const std::filesystem::path& path);

// Reads a case, a plain kernel or a neighbouring format, in any usual encoding. Included files
// are copied into the source between #line directives, and -I leaves the options. Whatever the
// file does not say stays empty. Throws InputError.
std::vector<NamedCase> load_cases(const std::filesystem::path& path,
                                  const Overrides& overrides = {});

}  // namespace clhunt::testcase
