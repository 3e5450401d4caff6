// Saves workarounds, apart from those of earlier runs and without harm to other files.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "diagnosis/workaround.hpp"

namespace clhunt::diagnosis {

struct WorkaroundFiles {
  std::optional<std::filesystem::path> patch;
  std::filesystem::path cured;
};

struct SavedWorkarounds {
  std::vector<WorkaroundFiles> files;  // in the order of `found`
  std::optional<std::filesystem::path> extracted;
  std::optional<std::filesystem::path> earlier;  // the folder that the last run's files moved to
};

// Both throw InputError.
class WorkaroundFolder {
 public:
  // Without a name, it is NAME.workarounds for the input NAME.cl. Changes nothing yet.
  WorkaroundFolder(std::filesystem::path input, const std::optional<std::string>& name);

  SavedWorkarounds save(const Workarounds& all) const;

 private:
  std::vector<std::filesystem::path> earlier_results() const;

  std::filesystem::path input_;
  std::filesystem::path path_;
  bool is_named_;
};

}  // namespace clhunt::diagnosis
