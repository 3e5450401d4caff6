#include "process/scratch_folder.hpp"

#include <cstdlib>
#include <string>
#include <system_error>

namespace clhunt::process {

ScratchFolder::ScratchFolder() {
  const std::filesystem::path parent =
      std::filesystem::absolute(std::filesystem::temp_directory_path());
  std::string pattern = parent / "clhunt-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a scratch folder in " + parent.string() + " (set TMPDIR)");
  }
  path_ = std::filesystem::canonical(pattern);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace clhunt::process
