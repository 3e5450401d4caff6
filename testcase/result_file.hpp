// A name that clhunt chose never replaces a file. An earlier result of its own is kept under a
// numbered name, and anything else is refused with an InputError.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/privacy.hpp"

namespace clhunt::testcase {

// Tells from a file's contents whether it is an earlier result.
using IsOwnResult = bool (*)(std::string_view contents);

// For results that are cases: they have the line `// @clhunt`.
bool is_written_case(std::string_view contents);

// A link counts, even a broken one.
bool is_taken(const std::filesystem::path& path);
bool holds_own_result(const std::filesystem::path& path, IsOwnResult is_own);
// Throws unless the name is free or holds an earlier result.
void refuse_foreign_file(const std::filesystem::path& path, IsOwnResult is_own);

// Moves files that belong together into a new folder, `name`.1 or the next, and gives that.
std::filesystem::path keep_together(const std::vector<std::filesystem::path>& files,
                                    const std::filesystem::path& name);

class ResultFile {
 public:
  // Refuses at once, so that no work is done in vain. Changes nothing yet.
  ResultFile(std::filesystem::path path, IsOwnResult is_own);

  // Replaces only what this object wrote. Gives the new name of an earlier result that differed:
  // k.reduced.1.cl for k.reduced.cl.
  std::optional<std::filesystem::path> write(std::string_view contents,
                                             Privacy privacy = Privacy::Usual);
  // It moves on to a numbered name if another run, or an editor, takes this one between writes.
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path chosen_;
  std::filesystem::path path_;
  IsOwnResult is_own_;
  std::optional<std::string> written_;
};

}  // namespace clhunt::testcase
