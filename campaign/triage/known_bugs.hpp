#pragma once

#include <map>
#include <mutex>

#include "campaign/triage/sorting.hpp"
#include "corpus/folder.hpp"

namespace clhunt::campaign {

// The corpus of `fuzz --corpus`: it says which bugs are no news, and takes in those that are. Safe
// to share between jobs.
class KnownBugs {
 public:
  explicit KnownBugs(const Path& folder);

  struct Entry {
    Path file;
    Case test;
  };
  const std::vector<Entry>& entries() const { return entries_; }
  // The case that had this failure's bug when the campaign began, or null. The cases that may be it
  // are run, and asked experiments.
  const Entry* find(diagnosis::Lab& lab, const Failure& failure);
  // Gives its file.
  Path add(const runner::Target& target, const Specimen& specimen);

 private:
  bool holds_bug_of(diagnosis::Lab& lab, const Entry& entry, const Failure& failure);

  std::mutex mutex_;
  corpus::Folder folder_;
  std::vector<Entry> entries_;
  // What is known of each entry, by the selector of the target on which it ran.
  std::map<std::pair<const Entry*, std::vector<std::string>>, Failure> seen_;
};

}  // namespace clhunt::campaign
