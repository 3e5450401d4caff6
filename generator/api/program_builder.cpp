#include "generator/api/program_builder.hpp"

#include "testcase/api/model.hpp"

namespace clhunt::generator {

size_t ProgramBuilder::awkward_size(int largest_power) {
  const int power = 1 << random.between(2, largest_power);
  return random.chance(30) ? random.between(1, power) : power + random.one_of({-1, 0, 0, 1});
}

bool ProgramBuilder::offer(api::Call call) {
  if (api::missing_support(call, device)) return false;
  std::vector<api::Call>& calls = program.threads.back().calls;
  calls.push_back(std::move(call));
  const std::optional<api::Flaw> flaw = api::find_flaw(program);
  if (!flaw || flaw->unfinished) return true;
  calls.pop_back();
  return false;
}

std::string ProgramBuilder::shared_queue() {
  for (const api::Call& call : program.shared) {
    if (call.verb == api::Verb::Queue && call.flags.empty()) return call.name;
  }
  program.shared.push_back({.verb = api::Verb::Queue, .name = new_name('q')});
  return program.shared.back().name;
}

void ProgramBuilder::add_churning_thread() {
  begin_thread(random.between(1, 2));
  offer({.verb = api::Verb::Churn, .size = awkward_size(18) + 32768});
}

}  // namespace clhunt::generator
