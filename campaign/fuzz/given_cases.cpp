#include "campaign/fuzz/given_cases.hpp"

#include "diagnosis/inputs.hpp"
#include "testcase/fingerprint.hpp"
#include "testcase/input_error.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {

GivenCases::GivenCases(const Plan& plan) {
  if (!plan.mutate) return;
  syntax::Frontend frontend;
  std::set<std::string> names;
  for (const Path& file : testcase::case_files(*plan.mutate)) {
    try {
      for (testcase::NamedCase& named : diagnosis::kernels_in_file(
               frontend, file, plan.overrides, plan.targets.front().device.capabilities)) {
        std::string name = "given " + testcase::fingerprint(named.test);
        if (names.insert(name).second) cases_.emplace_back(std::move(name), std::move(named));
      }
    } catch (const InputError& error) {
      unreadable_.push_back({file, error.what()});
    }
  }
  if (cases_.empty()) {
    throw InputError(plan.mutate->string() + " holds no kernel that can be read" +
                     (unreadable_.empty() ? "" : ": " + unreadable_.back().reason));
  }
}

bool GivenCases::has_private_case() const {
  return std::ranges::any_of(
      cases_, [](const auto& each) { return each.second.test.privacy() == Privacy::Private; });
}

std::deque<StoredTest> GivenCases::still_to_run(const Store& store,
                                                const std::string& target) const {
  if (cases_.empty()) return {};
  std::set<uint64_t> begun = store.tested_on(target);
  for (const Unit& unit : store.units()) {
    for (const StoredTest& test : unit.tests) {
      if (unit.target == target) begun.insert(testcase::stable_hash(test.text));
    }
  }
  std::deque<StoredTest> tests;
  for (uint64_t number = 0; const auto& [name, named] : cases_) {
    ++number;
    if (!begun.contains(testcase::stable_hash(name)))
      tests.push_back({.seed = number, .text = name, .profile = "given", .origin = Origin::Given});
  }
  return tests;
}

const testcase::NamedCase* GivenCases::find(const StoredTest& test) const {
  const auto found = std::ranges::find(cases_, test.text, [](const auto& it) { return it.first; });
  return found == cases_.end() ? nullptr : &found->second;
}

}  // namespace clhunt::campaign
