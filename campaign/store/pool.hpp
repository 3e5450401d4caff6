// The kernels that a campaign mutates on one target. Each is a case file whose name starts with its
// worth, so a pool is read, joined and bounded by its file names alone.
#pragma once

#include <optional>
#include <vector>

#include "campaign/model/records.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// For one thread at a time.
class Pool {
 public:
  explicit Pool(Path folder);
  size_t size() const { return entries_.size(); }

  // `worth` is about 100 for an ordinary kernel. A full pool drops the one that weighs least.
  void add(const KernelRun& run, int worth);
  // Takes in the kernels of another folder.
  void add_all_of(const Path& folder);

  // By weight, which is the worth less what earlier draws have used up. `lot` is in [0, 1).
  std::optional<Path> draw(double lot);
  // As if it had been drawn so many more times.
  void wear(const Path& file, int draws);

 private:
  struct Entry {
    std::string name;
    int worth = 0;
    int draws = 0;
    double weight() const;
  };

  static std::vector<Entry> entries_in(const Path& folder);
  bool has_kernel_of(const Entry& entry) const;
  void keep_within_bound();

  Path folder_;
  std::vector<Entry> entries_;
};

// Both have the same name for a target in every campaign, so that a merge can join them.
Path pool_folder(const Path& campaign, const TargetRecord& target);
Path coverage_folder(const Path& campaign, const TargetRecord& target);

}  // namespace clhunt::campaign
