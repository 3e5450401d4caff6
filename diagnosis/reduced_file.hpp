// Where a reduction keeps its best case so far: the file that the user names, or NAME.reduced.cl.
// Data files that it still needs lie in a folder beside it, such as NAME.reduced.data.
#pragma once

#include <set>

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
  // Gives the new name of an earlier result that was in the way. Removes the data files that only
  // its own earlier writes needed.
  std::optional<std::filesystem::path> write(const Case& test);
  const std::string& text() const { return text_; }  // that was written last

  struct Other {
    std::filesystem::path file;
    std::optional<std::filesystem::path> earlier;  // as write() gives it
  };
  // Saves another failure that the reduction has met.
  Other write_beside(const Case& test, const runner::Result& failure);

 private:
  // Its text, once the data files are stored in `folder`. `used` gains them.
  std::string store(const Case& test, const std::filesystem::path& folder,
                    std::set<std::filesystem::path>& used);

  std::filesystem::path named_;
  std::optional<testcase::ResultFile> chosen_;
  std::string data_folder_;
  std::string text_;
  std::set<std::filesystem::path> created_;  // data files
  std::set<std::filesystem::path> used_by_others_;
};

}  // namespace clhunt::diagnosis
