// The kernels of `fuzz --mutate`. Each runs once as it is on every target, and then joins the pool.
#pragma once

#include <deque>

#include "campaign/fuzz/plan.hpp"
#include "campaign/store/store.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {

// Safe to share between jobs.
class GivenCases {
 public:
  // Throws InputError if the folder holds no case that can be read.
  explicit GivenCases(const Plan& plan);

  const std::vector<LeftOut>& unreadable() const { return unreadable_; }
  bool has_private_case() const;

  // Those that have neither run on this target nor wait in one of its units. Their text is a name
  // for find(), since their data may be huge.
  std::deque<StoredTest> still_to_run(const Store& store, const std::string& target) const;
  // Null if the folder has changed since.
  const testcase::NamedCase* find(const StoredTest& test) const;

 private:
  std::vector<std::pair<std::string, testcase::NamedCase>> cases_;  // each with that name
  std::vector<LeftOut> unreadable_;
};

}  // namespace clhunt::campaign
