// Where a reduction keeps its best case so far: the file that the user names, or NAME.reduced.cl.
#pragma once

#include "runner/result.hpp"
#include "testcase/case.hpp"
#include "testcase/result_file.hpp"

namespace clhunt::diagnosis {

class ReducedFile {
 public:
  // Throws InputError if the file is the input.
  ReducedFile(const std::filesystem::path& input, const std::optional<std::string>& name,
              bool is_any_text);

  const std::filesystem::path& path() const { return chosen_ ? chosen_->path() : named_; }
  // Gives the new name of an earlier result that was in the way.
  std::optional<std::filesystem::path> write(const Case& test);
  // The file for another failure that the reduction has met.
  testcase::ResultFile beside(const Case& test, const runner::Result& failure) const;

 private:
  std::filesystem::path named_;
  std::optional<testcase::ResultFile> chosen_;
};

}  // namespace clhunt::diagnosis
