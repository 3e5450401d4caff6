#include "campaign/store/pool.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "campaign/store/case_files.hpp"
#include "campaign/store/target_key.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::campaign {
namespace {

constexpr int kHighestWorth = 999;
constexpr size_t kWorthDigits = 3;

std::string folder_name_of(const TargetRecord& target) {
  return id_from(fmt::format("{}", fmt::join(target_key(target), "\n")));
}

}  // namespace

double Pool::Entry::weight() const { return worth / (1 + draws / tuning::kDrawsThatHalveAWeight); }

Pool::Pool(Path folder) : folder_(std::move(folder)), entries_(entries_in(folder_)) {}

std::vector<Pool::Entry> Pool::entries_in(const Path& folder) {
  std::vector<Entry> entries;
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator(folder, missing)) {
    Entry entry{file.path().filename()};
    if (entry.name.find('-') != kWorthDigits || !entry.name.ends_with(".cl") ||
        !is_regular_file(file.symlink_status(missing)))
      continue;
    std::from_chars(entry.name.data(), entry.name.data() + kWorthDigits, entry.worth);
    if (entry.worth > 0) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

bool Pool::has_kernel_of(const Entry& entry) const {
  const std::string_view kernel = std::string_view(entry.name).substr(kWorthDigits);
  return std::ranges::any_of(entries_, [&](const Entry& it) { return it.name.ends_with(kernel); });
}

void Pool::add(const KernelRun& run, int worth) {
  Case test{run};
  test.run().expectations.clear();
  test.run().printed.reset();
  worth = std::clamp(worth, 1, kHighestWorth);
  Entry entry{fmt::format("{:03}-{}.cl", worth, testcase::fingerprint(test)), worth};
  if (has_kernel_of(entry)) return;
  testcase::create_folder(folder_);
  testcase::write_file(folder_ / entry.name, testcase::format_case(test));
  entries_.push_back(std::move(entry));
  keep_within_bound();
}

void Pool::add_all_of(const Path& folder) {
  for (Entry& entry : entries_in(folder)) {
    if (has_kernel_of(entry)) continue;
    testcase::create_folder(folder_);
    std::error_code gone;  // a running campaign may have dropped it
    if (std::filesystem::copy_file(folder / entry.name, folder_ / entry.name, gone))
      entries_.push_back(std::move(entry));
    keep_within_bound();
  }
}

void Pool::keep_within_bound() {
  while (entries_.size() > tuning::kLargestPool) {
    const auto lightest = std::ranges::min_element(entries_, {}, &Entry::weight);
    std::error_code gone;
    std::filesystem::remove(folder_ / lightest->name, gone);
    entries_.erase(lightest);
  }
}

std::optional<Path> Pool::draw(double lot) {
  if (entries_.empty()) return std::nullopt;
  double left =
      lot * std::accumulate(entries_.begin(), entries_.end(), 0.0,
                            [](double sum, const Entry& it) { return sum + it.weight(); });
  const auto drawn = std::find_if(entries_.begin(), entries_.end() - 1,
                                  [&](const Entry& it) { return (left -= it.weight()) < 0; });
  ++drawn->draws;
  return folder_ / drawn->name;
}

void Pool::wear(const Path& file, int draws) {
  const auto entry = std::ranges::find(entries_, file.filename().native(), &Entry::name);
  if (entry != entries_.end()) entry->draws += draws;
}

Path pool_folder(const Path& campaign, const TargetRecord& target) {
  return campaign / "pool" / folder_name_of(target);
}

Path coverage_folder(const Path& campaign, const TargetRecord& target) {
  return campaign / "coverage" / folder_name_of(target);
}

}  // namespace clhunt::campaign
