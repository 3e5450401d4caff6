#pragma once

#include <sstream>

#include "testcase/load.hpp"
#include "tests/tools/command_fixture.hpp"

namespace clhunt::capture {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using tools::Ran;

class CaptureTest : public tools::CommandTest {
 protected:
  // The script finds the applications as `host`. They share PoCL's cache, which keeps tests quick.
  Ran run(const std::string& text) const {
    const std::filesystem::path host = CLHUNT_HOST;
    return shell("ln -sf " + host.string() + " host; PATH=$PWD:$PATH; ulimit -c 0; " +
                 "export OCL_ICD_VENDORS=libpocl.so.2 POCL_CACHE_DIR=" + host.string() +
                 ".cache; " + text + "\nexit");
  }
  Ran capture(const std::string& application, const std::string& options = "") const {
    return run("clhunt capture --out bug " + options + " -- host " + application);
  }
  // The program must do just what it does by itself.
  Ran capture_unchanged(const std::string& application, const std::string& options = "") const {
    const Ran alone = run("host " + application);
    EXPECT_EQ(alone.status, 0) << alone.out << alone.err;
    Ran captured = capture(application, options);
    EXPECT_EQ(captured.status, 0) << captured.err;
    EXPECT_EQ(captured.out, alone.out);
    return captured;
  }

  KernelRun load(const std::string& name) const {
    return testcase::load_cases(folder() / "bug" / name).at(0).test.run();
  }
  std::vector<std::string> cases() const {
    std::vector<std::string> names;
    for (const auto& file : testcase::case_files(folder() / "bug"))
      names.push_back(file.filename());
    return names;
  }
  void expect_replay_passes() const {
    const Ran replay = run("clhunt run bug --device pocl");
    EXPECT_EQ(replay.status, 0) << replay.out << replay.err;
  }

  static const Elements& data(const KernelRun& test, const std::string& name) {
    const Argument* argument = find_argument(test, name);
    if (argument == nullptr) throw std::runtime_error("no argument " + name);
    return *elements_of(*argument);
  }
  static std::string next_command(const Ran& ran) {
    const size_t start = ran.err.find("clhunt", ran.err.find("Next:"));
    return ran.err.substr(start, ran.err.find('\n', start) - start);
  }
};

}  // namespace clhunt::capture
