// From the paths that a user names to cases that are ready to run.
#pragma once

#include <functional>

#include "diagnosis/examine.hpp"
#include "testcase/load.hpp"

namespace clhunt::diagnosis {

// Also allows for options or a device that the file takes for granted, and names it in an error.
Prepared prepare_input(syntax::Frontend& frontend, const testcase::NamedCase& named,
                       const Capabilities& device);

// One case for each kernel of the file, as yet unprepared. Throws InputError, also for a file that
// defines none.
std::vector<testcase::NamedCase> kernels_in_file(syntax::Frontend& frontend,
                                                 const std::filesystem::path& file,
                                                 const testcase::Overrides& overrides,
                                                 const Capabilities& device);

struct InputListener {
  std::function<void(const std::string& name, const Prepared&)> on_case;
  std::function<void(const std::string& name, const std::string& remark)> on_remark;
  std::function<void(const std::string& message)> on_error;  // that case is passed over
};

// Prepares each case of these files and folders, and each kernel of a file that has several.
// Without a device, the oracle is not asked.
void prepare_inputs(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                    const std::optional<Capabilities>& device, const InputListener& listener);

}  // namespace clhunt::diagnosis
