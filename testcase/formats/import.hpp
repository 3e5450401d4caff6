// Readers of neighbouring formats. Each takes a file's decoded text, gives nothing if the file is
// not in its format, and throws InputError if it is but cannot be read.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::testcase {

struct Imported {
  std::string part;                   // tells the cases of one file apart
  std::filesystem::path source_file;  // which holds the source, and beside which includes lie
  Case test;
  std::vector<std::string> remarks;  // these two as in NamedCase
  bool options_unknown = false;
};

struct ImportedFile {
  std::filesystem::path path;
  std::string_view text;
  Launch launch;  // from the command line, for formats whose buffers follow from it
  std::optional<std::string> options;  // from the command line
};

// A .cl file with a /*! [config] !*/ block, or a .program_test file: one case for each [test].
std::vector<Imported> import_piglit(const ImportedFile& file);
// An Oclgrind .sim file.
std::vector<Imported> import_sim(const ImportedFile& file);
// A CLSmith kernel with its launch line.
std::vector<Imported> import_clsmith(const ImportedFile& file);
// A host program, or a file of bare string literals: one case for each string that defines a
// kernel.
std::vector<Imported> import_host_strings(const ImportedFile& file);

}  // namespace clhunt::testcase
