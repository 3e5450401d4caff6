// Reduction by an interestingness test, as C-Reduce and C-Vise run one.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "diagnosis/minimise.hpp"
#include "testcase/case_text.hpp"

namespace clhunt::diagnosis {

// The script runs without arguments in a new folder, which holds only the candidate under the
// name of the input. Exit status 0 means that it is interesting.
struct ScriptTest {
  std::filesystem::path script;
  std::filesystem::path input;
  runner::Seconds timeout{300};
};

// Reduces `test`, the loaded input. If the script only takes the input as it is written, as for
// a kernel inside a host program, that text is reduced instead and is the result's source.
// Nothing if the script takes neither. Throws InputError if the script cannot be run.
std::optional<Minimised> minimise_with_script(const Case& test, const ScriptTest& how,
                                              const MinimiseOptions& options = {});

// The whole file as a source, and as private as the file is.
Case as_plain_text(const std::filesystem::path& file);

// The text of a case. One without a kernel gets no header.
std::string file_text(const Case& test, const testcase::DataFiles& files = {});

}  // namespace clhunt::diagnosis
