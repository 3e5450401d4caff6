// The system calls that change files, which the supervisor looks at before they run.
//
// Landlock denies a write in silence, and a driver seldom says that this is why it failed. Nor
// does Landlock cover a file's mode, owner, times or attributes.
#pragma once

#include <seccomp.h>

#include <filesystem>
#include <optional>
#include <string>

namespace clhunt::runner::supervisor {

// Makes these calls stop for the tracer. Writes need only stop if Landlock will deny them.
bool add_file_call_rules(scmp_filter_ctx filter, bool writes_are_restricted);

// For a thread that has stopped at such a call. If it changes something outside `scratch`, sees to
// it that the call fails, and gives the path.
std::optional<std::string> deny_if_outside(int thread, const std::filesystem::path& scratch);

}  // namespace clhunt::runner::supervisor
