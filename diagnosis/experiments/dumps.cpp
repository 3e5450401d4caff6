#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "diagnosis/experiments/notes.hpp"
#include "runner/driver_messages.hpp"
#include "runner/onlooker.hpp"
#include "testcase/files.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::diagnosis {
namespace {

namespace fs = std::filesystem;

constexpr runner::Seconds kTimeForDumps{5};
constexpr size_t kMostDumpFiles = 32;
constexpr size_t kMostDumpBytes = size_t{8} << 20;
constexpr size_t kMostPrintedDumpBytes = size_t{2} << 20;

// What a driver has left, gathered before its scratch folder goes.
struct Dumps {
  std::map<fs::path, std::string> files;
  size_t bytes = 0;
  std::string printed;

  void gather(const fs::path& scratch, const std::vector<std::string>& patterns) {
    std::error_code gone;
    for (fs::recursive_directory_iterator entry(scratch, gone), end; entry != end;
         entry.increment(gone)) {
      const fs::path& file = entry->path();
      const auto matches = [&](const std::string& pattern) {
        return ::fnmatch(pattern.c_str(), file.filename().c_str(), 0) == 0;
      };
      if (!fs::is_regular_file(entry->symlink_status(gone)) ||
          std::ranges::none_of(patterns, matches))
        continue;
      // A later step may have written more of it.
      if (const auto earlier = files.extract(file)) bytes -= earlier.mapped().size();
      if (files.size() == kMostDumpFiles || entry->file_size(gone) > kMostDumpBytes - bytes)
        continue;
      bytes = std::min(kMostDumpBytes, bytes + (files[file] = testcase::read_file(file)).size());
    }
  }
};

// The driver chose the name, so only its harmless letters are kept.
fs::path name_for_dump(const fs::path& original, const std::vector<fs::path>& taken,
                       const fs::path& folder) {
  const std::string stem = testcase::file_stem_from(original.stem().native());
  const std::string extension =
      original.has_extension() ? '.' + testcase::file_stem_from(original.extension().native()) : "";
  fs::path path = folder / (stem + extension);
  for (int number = 2; std::ranges::count(taken, path) > 0; ++number)
    path = folder / fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

}  // namespace

std::vector<fs::path> keep_dumps(Lab& lab, const Subject& subject, const fs::path& folder,
                                 Reach reach) {
  const std::optional<Dumping>& recipe = lab.switches().dumping;
  if (!recipe || !subject.test.is_kernel()) return {};
  Dumps dumps;
  const runner::Onlooker gatherer{[&](const runner::Step& step) {
    dumps.printed += step.printed;
    dumps.gather(step.program.folder, recipe->files);
  }};
  std::vector<std::string> switches = subject.switches;
  switches.insert(switches.end(), recipe->settings.begin(), recipe->settings.end());
  runner::Limits limits = lab.limits();
  limits.onlooker = &gatherer;
  // A kernel that hangs has been compiled long before the usual limit.
  limits.timeout = std::min(limits.timeout, kTimeForDumps);
  runner::Runner runner(with_switches(lab.target(), switches), limits);
  if (reach == Reach::Build) {
    runner.build(subject.test);
  } else {
    runner.run(subject.test);
  }

  if (!recipe->printed.empty() && !dumps.printed.empty())
    dumps.files[recipe->printed] = runner::printable(dumps.printed, kMostPrintedDumpBytes);
  if (!dumps.files.empty()) testcase::create_folder(folder);
  std::vector<fs::path> kept;
  for (const auto& [original, contents] : dumps.files)
    testcase::write_file(kept.emplace_back(name_for_dump(original, kept, folder)), contents,
                         subject.test.privacy());
  return kept;
}

}  // namespace clhunt::diagnosis
