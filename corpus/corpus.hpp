// A corpus is a folder of cases, each with the outcomes that drivers gave it. In: cases or such a
// folder, and a target. Out: cases kept with their outcomes, and what has changed since then.
#pragma once

#include <functional>

#include "corpus/folder.hpp"
#include "corpus/junit.hpp"
#include "corpus/replay.hpp"
#include "testcase/load.hpp"

namespace clhunt::corpus {

struct Kept {
  runner::Result result;
  std::optional<Addition> addition;  // nothing for an invalid case, which is left out
};

// Runs the case, and stores it with its inferred launch, its expected output and the outcome.
// Where the folder has the case already, that file is run and recorded in. Throws InputError.
Kept keep_case(Folder& folder, syntax::Frontend& frontend, runner::Runner& runner,
               const testcase::NamedCase& named);

struct CorpusCheck {
  std::filesystem::path folder;
  runner::Target target;
  std::optional<runner::Target> against;  // is run too, and stands in for the recorded outcomes
  runner::Limits limits;
  int jobs = 1;
  bool record = false;
  RecordScope scope = RecordScope::Driver;
};

using CheckListener = std::function<void(const CheckedCase&, const runner::Result&)>;

// Replays every case. The listener hears of them one at a time, in the order of their names. A
// file that cannot be read or recorded in is reported, and stops no other. Throws InputError for
// a folder without cases, and runner::Interrupted.
std::vector<CheckedCase> check_corpus(const CorpusCheck& check, const CheckListener& listener);

}  // namespace clhunt::corpus
