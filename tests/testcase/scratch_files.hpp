#pragma once

#include <gmock/gmock.h>

#include "process/scratch_folder.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/load.hpp"

namespace clhunt::testcase {

// The message of the InputError that `action` throws.
template <typename Action>
std::string refusal_of(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

class WithScratchFiles : public testing::Test {
 protected:
  std::filesystem::path path(const std::string& name) const { return scratch_.path() / name; }

  std::filesystem::path put(const std::string& name, std::string_view contents) const {
    std::filesystem::create_directories(path(name).parent_path());
    write_file(path(name), contents);
    return path(name);
  }

  Case load(const std::string& name, std::string_view contents,
            const Overrides& overrides = {}) const {
    return load_cases(put(name, contents), overrides).at(0).test;
  }

  std::string refusal(const std::string& name, std::string_view contents) const {
    return refusal_of([&] { load(name, contents); });
  }

 private:
  process::ScratchFolder scratch_;
};

}  // namespace clhunt::testcase
