#include "runner/worker/api/executor.hpp"

#include <malloc.h>
#include <unistd.h>

#include <cstdlib>
#include <latch>
#include <random>
#include <thread>

#include "runner/worker/api/round.hpp"
#include "runner/worker/api/verdict.hpp"

namespace clhunt::runner::worker {
namespace {

constexpr size_t kSaltOfAThread = 37;
constexpr useconds_t kLongestDelay = 200;

bool launches_kernel(const api::Thread& thread) {
  return std::ranges::count(thread.calls, api::Verb::Kernel, &api::Call::verb) > 0;
}

void delay_at_random(std::minstd_rand& random) {
  const auto lot = random() % 16;
  if (lot == 0) ::usleep(random() % kLongestDelay);
  if (lot == 1) std::this_thread::yield();
}

class ApiRun {
 public:
  ApiRun(const Stage& stage, const api::HostProgram& program, cl_program built)
      : stage_(stage), program_(program), built_(built), shared_(stage, nullptr) {}

  void run() {
    for (const api::Call& call : program_.shared) or_end([&] { shared_.create(call, call.data); });
    std::vector<const api::Thread*> bodies;
    for (const api::Thread& thread : program_.threads)
      bodies.insert(bodies.end(), thread.copies, &thread);
    callers_ = program_.sequential ? 0 : program_.concurrency();
    std::latch start(program_.sequential ? 0 : std::ssize(bodies));
    std::vector<std::jthread> threads;
    threads.reserve(bodies.size());
    for (size_t number = 0; number < bodies.size(); ++number) {
      threads.emplace_back([&, number] {
        if (!program_.sequential) start.arrive_and_wait();
        run_thread(*bodies[number], number);
      });
      if (program_.sequential) threads.back().join();
    }
  }

 private:
  void run_thread(const api::Thread& thread, size_t number) {
    if (thread.calls.empty()) return;
    Kernel kernel;  // clSetKernelArg is not thread-safe, so each thread has its own
    if (launches_kernel(thread)) or_end([&] { kernel = create_api_kernel(built_); });
    std::minstd_rand random(program_.delays + number);
    const bool churns = thread.only_churns();
    for (size_t count = 0; churns ? callers_ > 0 : count < program_.repeat; ++count) {
      Round round(stage_, shared_, kernel.get(), number * kSaltOfAThread + count);
      for (const api::Call& call : thread.calls) {
        if (program_.delays != 0) delay_at_random(random);
        or_end([&] { round.perform(call); });
      }
      or_end([&] { round.end(); });
      if (!churns) report_progress();
    }
    if (!churns && !program_.sequential) --callers_;
  }

  const Stage& stage_;
  const api::HostProgram& program_;
  cl_program built_;
  Objects shared_;
  std::atomic<size_t> callers_ = 0;  // the threads that the churning ones keep company
};

}  // namespace

void ApiExecutor::run(const Session& session, const protocol::RunApi& request) {
  if (!program_ && std::ranges::any_of(request.program.threads, launches_kernel))
    program_ = build_api_program(session);
  const Stage stage{&session, memory_, callbacks_, request.guarded, request.callback_patience_ms};
  // Poison would make every page of a large buffer resident.
  if (const char* poison = std::getenv("MALLOC_PERTURB_")) {
    ::mallopt(M_PERTURB, api::has_large_buffer(request.program)
                             ? 0
                             : static_cast<int>(std::strtol(poison, nullptr, 10)));
  }
  ApiRun(stage, request.program, program_.get()).run();
  callbacks_.await_completions(request.callback_patience_ms);
}

}  // namespace clhunt::runner::worker
