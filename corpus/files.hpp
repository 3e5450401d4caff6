// Whole files. Every failure is an InputError with the path and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clhunt::corpus {

std::string read_file(const std::filesystem::path& path);

// Replaces whatever has this name in one step, so that a crash or a full disk leaves the old
// contents. For clhunt's own folders; result_file.hpp is for names that it chooses elsewhere.
void write_file(const std::filesystem::path& path, std::string_view contents);
// The same for a path that the user gave, which may be a symbolic link, a pipe or a device.
void write_named_file(const std::filesystem::path& path, std::string_view contents);

// Removes the half-written files of runs that were killed. The first write to a folder does too.
void remove_abandoned_drafts(const std::filesystem::path& folder);

// With its parents.
void create_folder(const std::filesystem::path& path);

}  // namespace clhunt::corpus
