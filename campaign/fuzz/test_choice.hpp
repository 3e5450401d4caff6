// Fills a unit with tests: the user's own kernels first, and then generated ones and mutants.
#pragma once

#include "campaign/fuzz/job.hpp"
#include "diagnosis/examine.hpp"

namespace clhunt::campaign {

struct ChosenTest {
  StoredTest stored;
  Case test;               // with the oracle's expectations, where they are needed
  bool is_defined = true;  // or else only a crash of the compiler counts
  bool may_be_pooled = false;
  Path parent;  // of a mutant
  std::optional<diagnosis::Prepared> given;
  std::string name;  // of a given case
};

class TestChooser {
 public:
  TestChooser(Job& job, size_t target) : job_(job), target_(target) {}

  // Tests that need one worker stand together. Throws InputError if no test can be made.
  std::vector<ChosenTest> choose(size_t count);
  // Those of a unit that was left unfinished.
  std::vector<ChosenTest> read(const std::vector<StoredTest>& tests);

  // Kernels that were dropped, since the oracle did not call them defined.
  uint64_t unjudged() const { return unjudged_; }

 private:
  struct Candidate {
    ChosenTest chosen;
    std::optional<syntax::Tree> tree;
    std::optional<oracle::Judgement> judgement;
  };

  std::optional<Candidate> next_candidate();
  Candidate generated(uint64_t seed);
  std::optional<Candidate> mutant(uint64_t seed);
  void parse(Candidate& candidate);
  bool is_steered_away(Candidate& candidate);
  void admit(Candidate candidate);
  void admit_given(const StoredTest& stored);
  std::vector<ChosenTest> take_sorted();

  Job& job_;
  size_t target_;
  std::vector<ChosenTest> chosen_;
  uint64_t unjudged_ = 0;
};

}  // namespace clhunt::campaign
