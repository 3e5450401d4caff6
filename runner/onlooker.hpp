#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace clhunt::runner {

// A result keeps only the ends of a long log, and none of a driver's files. Limits::onlooker sees
// both after each step of a run, however that ended.
struct Onlooker {
  std::function<void(std::string_view printed, const std::filesystem::path& scratch)> see;
};

}  // namespace clhunt::runner
