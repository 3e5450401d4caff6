// An experiment changes one thing about how a failing case is run. Its name means the same for
// every case, so two failures can be asked the same question.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "testcase/case.hpp"

namespace clhunt::diagnosis {

struct Experiment {
  enum class Kind : uint8_t {
    Switch,   // sets a variable of the driver: "POCL_WORK_GROUP_METHOD=cbs"
    Pass,     // the same, to disable one pass that bisection has named
    Option,   // adds a build option: "-cl-opt-disable"
    Plainer,  // takes something unusual away: "without -cl-mad-enable", "group of one"
    Rewrite,  // changes the source: "unroll loops"
  };
  Kind kind = Kind::Switch;
  std::string name;
  std::string builtin;  // that a rewrite aims at, if any

  bool sets_variable() const { return kind == Kind::Switch || kind == Kind::Pass; }
  bool operator==(const Experiment&) const = default;
};

enum class Answer : uint8_t {
  Cures,
  Fails,   // the failure is still there
  Absent,  // the case has nothing that the experiment would change
  Silent,  // the changed case is not well defined, cannot run, or fails in another way
};

struct Observed {
  Experiment experiment;
  Answer answer = Answer::Silent;
  bool operator==(const Observed&) const = default;
};
// Of a failure that has been asked everything, the rewrites stand from the narrowest to the
// broadest.
using Answers = std::vector<Observed>;

// What experiments are made on.
struct Subject {
  Case test;                          // complete, with its expectations
  std::vector<std::string> switches;  // "K=V", on top of the target's environment
};

}  // namespace clhunt::diagnosis
