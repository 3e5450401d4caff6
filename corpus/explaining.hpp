// Notes in each case of a corpus that fails on a target how grave that is, and what cures it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "diagnosis/explanation.hpp"

namespace clhunt::corpus {

struct ExplainedCase {
  std::filesystem::path file;
  std::optional<diagnosis::Explanation> explanation;
  std::string error;                             // where there is none
  std::optional<std::filesystem::path> same_as;  // an earlier case that is the same bug
};

// Only the lines of those notes change, and a case that does not fail is left as it is. Throws
// InputError for a folder without cases.
void explain_corpus(const std::filesystem::path& folder, diagnosis::Lab& lab,
                    diagnosis::Title title,
                    const std::function<void(const ExplainedCase&)>& listener);

}  // namespace clhunt::corpus
