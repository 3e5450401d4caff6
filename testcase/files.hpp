// Whole files. Every failure is an InputError with the path and the cause.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/privacy.hpp"

namespace clhunt::testcase {

std::string read_file(const std::filesystem::path& path);

// Replaces whatever has this name in one step, so that a crash or a full disk leaves the old
// contents. For clhunt's own folders; result_file.hpp is for names that it chooses elsewhere.
void write_file(const std::filesystem::path& path, std::string_view contents,
                Privacy privacy = Privacy::Usual);
// The same for a path that the user gave, which may be a symbolic link, a pipe or a device.
void write_named_file(const std::filesystem::path& path, std::string_view contents,
                      Privacy privacy = Privacy::Usual);

// Private for a plain file that only its owner may read.
Privacy privacy_of(const std::filesystem::path& path);

// Removes the half-written files of runs that were killed. The first write to a folder does too.
void remove_abandoned_drafts(const std::filesystem::path& folder);

// The files with these extensions in `folder` and below it, sorted, without hidden ones. Links are
// followed, and a broken one is listed, so that reading it fails. Throws InputError.
std::vector<std::filesystem::path> list_files(const std::filesystem::path& folder,
                                              std::span<const std::string_view> extensions);
// With its parents.
void create_folder(const std::filesystem::path& path);

}  // namespace clhunt::testcase
