#include "diagnosis/workaround_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/data_store.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"

namespace clhunt::diagnosis {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCuredMark = "// A workaround by clhunt: ";
constexpr std::string_view kExtractedSuffix = ".extracted.cl";
// Not the usual name, which other cases in the folder may share: this one moves with the cures.
constexpr std::string_view kCuredData = "workaround-data";

bool is_cured_case(std::string_view text) { return text.starts_with(kCuredMark); }
bool is_patch(std::string_view text) { return text.starts_with("--- "); }

// As in 01-unroll.cl.
bool has_numbered_name(const fs::path& file) {
  const std::string name = file.filename();
  const size_t digits = name.find_first_not_of("0123456789");
  return digits >= 2 && digits < name.size() && name[digits] == '-' && file.extension() != ".patch";
}

}  // namespace

WorkaroundFolder::WorkaroundFolder(fs::path input, const std::optional<std::string>& name)
    : input_(std::move(input)),
      path_(name.value_or(input_.stem().string() + ".workarounds")),
      is_named_(name.has_value()) {
  if (testcase::is_taken(path_) && !fs::is_directory(path_))
    throw InputError(path_.string() + " is not a folder; move it, or give another --out");
  for (const fs::path& file : earlier_results()) {
    if (std::error_code ignored; fs::equivalent(file, input_, ignored))
      throw InputError(file.string() + " is the input, and would be moved; give another --out");
  }
}

// A cured case says that it is one. Its patch lies beside it, and names any extracted source.
std::vector<fs::path> WorkaroundFolder::earlier_results() const {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const fs::path& cured : fs::directory_iterator(path_, missing)) {
    if (!has_numbered_name(cured) ||
        !testcase::holds_own_result(cured, is_named_ ? is_cured_case : testcase::is_written_case))
      continue;
    files.push_back(cured);
    const fs::path patch = fs::path(cured).replace_extension(".patch");
    if (!testcase::holds_own_result(patch, is_patch)) continue;
    files.push_back(patch);
    const std::string text = testcase::read_file(patch);
    const fs::path patched =
        path_ / fs::path(text.substr(4, text.find_first_of("\t\n") - 4)).filename();
    if (patched.native().ends_with(kExtractedSuffix) && testcase::is_taken(patched))
      files.push_back(patched);
  }
  if (!files.empty() && fs::is_directory(path_ / kCuredData)) files.push_back(path_ / kCuredData);
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

SavedWorkarounds WorkaroundFolder::save(const Workarounds& all) const {
  SavedWorkarounds saved;
  std::map<fs::path, std::string> texts;
  for (const Workaround& one : all.found) {
    const std::string stem = path_ / fmt::format("{:02}-{}", saved.files.size() + 1, one.kind);
    WorkaroundFiles& files = saved.files.emplace_back();
    files.cured = stem + api::extension_of(one.test);
    texts[files.cured] = fmt::format("{}{}\n", kCuredMark, one.description);
    if (one.patch.empty()) continue;
    texts[files.patch.emplace(stem + ".patch")] = one.patch;
    if (all.extracted_source)
      texts[saved.extracted.emplace(path_ / all.file_name)] = *all.extracted_source;
  }
  const std::vector<fs::path> earlier = earlier_results();
  for (const auto& [file, text] : texts) {
    if (!std::ranges::binary_search(earlier, file))
      testcase::refuse_foreign_file(file, [](std::string_view) { return false; });
  }
  testcase::create_folder(path_);
  if (!earlier.empty())
    saved.earlier = testcase::keep_together(earlier, is_named_ ? path_ / "earlier" : path_);
  const Privacy privacy = all.found.empty() ? Privacy::Usual : all.found.front().test.privacy();
  testcase::DataStore store(path_, privacy, kCuredData);
  for (size_t index = 0; index < all.found.size(); ++index)
    texts[saved.files[index].cured] += store.format(all.found[index].test);
  for (const auto& [file, text] : texts)
    testcase::ResultFile(file, is_cured_case).write(text, privacy);
  return saved;
}

}  // namespace clhunt::diagnosis
