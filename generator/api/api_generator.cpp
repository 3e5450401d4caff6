#include "generator/api/api_generator.hpp"

#include <fmt/core.h>

#include "generator/api/idioms.hpp"
#include "generator/api/random_calls.hpp"
#include "testcase/api/text.hpp"

namespace clhunt::generator {
namespace {

// Keeps a run to a fraction of a second.
constexpr size_t kCallsInARun = 1600;
constexpr size_t kBytesInARun = size_t{64} << 20;
constexpr size_t kCallsForABuild = 800;
constexpr size_t kCallsForAContext = 100;

size_t cost_in_calls(api::Verb verb) {
  if (verb == api::Verb::Build) return kCallsForABuild;
  return verb == api::Verb::Context ? kCallsForAContext : 1;
}

size_t affordable_rounds(const api::HostProgram& program) {
  size_t calls = 1;
  size_t bytes = 1;
  for (const api::Thread& thread : program.threads) {
    if (thread.only_churns()) continue;
    for (const api::Call& call : thread.calls) {
      calls += thread.copies * cost_in_calls(call.verb);
      bytes += thread.copies * call.bytes();
    }
  }
  return std::max<size_t>(1, std::min(kCallsInARun / calls, kBytesInARun / bytes));
}

void add_general_threads(ProgramBuilder& builder) {
  Random& random = builder.random;
  if (random.chance(10)) return add_callback_chain(builder);
  if (random.chance(4)) return add_large_buffer(builder);
  const bool threaded = random.chance(55);
  const int bodies = threaded ? random.between(1, 3) : 1;
  // Threads are counted first, since what is valid in one depends on whether it is alone.
  std::vector<size_t> copies(bodies, 1);
  if (threaded) copies.front() = random.between(2, 4);
  for (const size_t count : copies) {
    if (random.chance(25)) {
      add_idiom(builder, static_cast<ApiProfile>(random.between(1, 4)), count);
    } else {
      add_random_thread(builder, count);
    }
  }
  if (random.chance(15)) builder.add_churning_thread();
}

}  // namespace

Case generate_api_case(uint64_t seed, ApiProfile profile, const Capabilities& device) {
  ProgramBuilder builder{Random(seed), device};
  ApiProfile shape = profile;
  // Alone, an idiom gets all of a run's rounds, which a rare fault needs.
  if (shape == ApiProfile::General && builder.random.chance(20))
    shape = static_cast<ApiProfile>(builder.random.between(1, 4));
  if (shape == ApiProfile::General) {
    add_general_threads(builder);
  } else {
    add_idiom(builder, shape, shape == ApiProfile::ThreadedCreate ? 10 : 1);
  }
  builder.program.repeat = affordable_rounds(builder.program);
  if (builder.random.chance(60)) builder.program.delays = builder.random.between(1, 999);
  Case test{api::host_run(builder.program)};
  set_note(test, "origin",
           fmt::format("clhunt {} seed {} mode api profile {}", CLHUNT_GENERATOR_VERSION, seed,
                       kApiProfileNames.name(profile)));
  return test;
}

}  // namespace clhunt::generator
