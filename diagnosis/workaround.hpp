// In: a case that fails on a target, and the file that it came from. Out: patches for that file
// that keep the kernel's meaning and cure the failure, smallest first.
#pragma once

#include <string>
#include <vector>

#include "diagnosis/minimise.hpp"
#include "testcase/original.hpp"

namespace clhunt::diagnosis {

struct Workaround {
  std::string kind;  // "unroll", "options", or "inline+move-barrier" for one after another
  std::string description;
  std::string patch;  // a unified diff; empty if only the host program must change
  size_t changed_lines = 0;
  Case test;  // with the change made
};

struct Workarounds {
  std::vector<Workaround> found;  // those that change the source come first
  // Set if the file does not hold the kernel as plain text, as when it is put together from
  // escaped strings. The patches then apply to this text.
  std::optional<std::string> extracted_source;
  std::string file_name;          // that the patches name
  bool outputs_compared = false;  // false if the oracle does not find the input defined
  size_t tried = 0;
  std::optional<size_t> guide_tokens;  // of the reduced case that chose the rewrites, if any
  size_t tried_on_guides = 0;
  size_t driver_runs = 0;
  bool finished = false;  // false if it was stopped
};

// `test` is `original` with its includes copied in, completed. Of the options, `jobs` and `limits`
// are used.
Workarounds find_workarounds(const testcase::OriginalCase& original, const Case& test,
                             const runner::Target& target, const runner::Result& failure,
                             const MinimiseOptions& options = {});

}  // namespace clhunt::diagnosis
