#pragma once

#include <filesystem>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::corpus {

// Gives each of these keys its text in the file's header, or removes it where the text is empty.
// Every other byte stays as it is. Returns whether the file changed. Throws InputError.
bool set_notes(const std::filesystem::path& file, const std::vector<Note>& notes);

}  // namespace clhunt::corpus
