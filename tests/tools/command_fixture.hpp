// Runs the built clhunt as a user would, in a scratch folder.
#pragma once

#include <gmock/gmock.h>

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

 private:
  process::ScratchFolder scratch_;
};

}  // namespace clhunt::tools
