#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clhunt::corpus {

// Both throw InputError with the path and the cause.
std::string read_file(const std::filesystem::path& path);
// Replaces the file in one step, so that a crash or a full disk leaves the old contents.
void write_file(const std::filesystem::path& path, std::string_view contents);

// With its parents. Throws InputError.
void create_folder(const std::filesystem::path& path);

}  // namespace clhunt::corpus
