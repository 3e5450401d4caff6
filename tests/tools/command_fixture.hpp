// Runs the built clhunt as a user would, in a scratch folder.
#pragma once

#include <gmock/gmock.h>

#include <unistd.h>
#include <functional>
#include <nlohmann/json.hpp>

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/files.hpp"

namespace clhunt::tools {

inline constexpr process::Seconds kCommandPatience{500};
inline constexpr const char* kPlainKernel =
    "kernel void k(global int* out) { out[get_global_id(0)] = 6; }\n";

struct Ran {
  int status = -1;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
};

class CommandTest : public testing::Test {
 protected:
  // The script finds clhunt in PATH, and the planted driver in $PLANTED.
  process::Command script(const std::string& text) const {
    const std::string programs = std::filesystem::path(CLHUNT_PROGRAM).parent_path();
    return {"bash",
            {"-c", "PATH=$0:$PATH; " + text, programs},
            {"PLANTED=" CLHUNT_PLANTED, "TMPDIR=" + folder().string()},
            folder()};
  }

  Ran shell(const std::string& text) const {
    const process::Finished finished = process::run_to_end(script(text), kCommandPatience);
    return {finished.status ? finished.status->code : -1, finished.out, finished.err};
  }

  void put(const std::string& name, std::string_view text) const {
    testcase::write_file(folder() / name, text);
  }
  std::string get(const std::string& name) const { return testcase::read_file(folder() / name); }
  const std::filesystem::path& folder() const { return scratch_.path(); }

  // Every process of a sandbox works in a scratch folder below ours.
  int sandboxed_processes() const {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
      std::error_code gone;
      count += std::filesystem::read_symlink(entry.path() / "cwd", gone)
                       .native()
                       .starts_with((folder() / "clhunt-").native())
                   ? 1
                   : 0;
    }
    return count;
  }

  static bool comes_true(process::Child& child, const std::function<bool()>& condition) {
    for (int tenth = 0; tenth < 2000 && !condition(); ++tenth) {
      child.receive(process::Seconds(0));
      ::usleep(100'000);
    }
    return condition();
  }

 private:
  process::ScratchFolder scratch_;
};

}  // namespace clhunt::tools
