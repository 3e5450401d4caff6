// A host-API program in the making. It only ever takes calls that the model finds valid.
#pragma once

#include "generator/random.hpp"
#include "testcase/api/program.hpp"
#include "testcase/capabilities.hpp"

namespace clhunt::generator {

struct ProgramBuilder {
  Random random;
  const Capabilities& device;
  api::HostProgram program;
  int names_used = 0;

  std::string new_name(char letter) { return letter + std::to_string(names_used++); }
  size_t new_data() { return random.between(1, 99); }
  // Often next to a power of two.
  size_t awkward_size(int largest_power);

  void begin_thread(size_t copies) { program.threads.push_back({copies, {}}); }
  // Adds the call to the last thread, if it is valid there and the device can do it.
  bool offer(api::Call call);
  // An in-order queue that all threads can use.
  std::string shared_queue();
  void add_churning_thread();
};

}  // namespace clhunt::generator
