#include "testcase/api/model.hpp"

#include <set>

#include "testcase/api/memory_rules.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::api {
namespace {

constexpr size_t kMostThreads = 64;

void check_size(const Call& call) {
  const bool moves_nothing =
      makes_memory(call.verb) && !call.has_any({Flag::UseHostPtr, Flag::CopyHostPtr});
  if (call.bytes() > kLargestTransfer && !moves_nothing)
    throw InputError("a call moves, maps or lends at most 64 MiB");
}

// Follows the shared calls and then one thread's. Throws InputError at the first invalid one.
class ThreadModel {
 public:
  explicit ThreadModel(const HostProgram& program) : alone_(program.concurrency() <= 1) {}

  void share(const Call& call) {
    if (call.verb != Verb::Queue && call.verb != Verb::Buffer)
      throw InputError("only queues and buffers can stand above the first thread");
    claim_name(call);
    check_size(call);
    if (call.verb == Verb::Queue) return order_.add_queue(call);
    memory_.create(call, /*shared=*/true);
  }

  // Gives the commands that the call shows to be complete.
  CallSet follow(const Call& call, size_t index) {
    if (index >= kMostCalls) throw InputError("a thread has at most 256 calls");
    const CallSet known = order_.complete();
    claim_name(call);
    check_size(call);
    if (call.verb == Verb::Kernel && lacks_kernel_)
      throw InputError("a new context needs a build before it has a kernel");
    if (is_command(call.verb)) {
      const CallSet before = order_.enqueue(call, index);
      if (!call.object.empty()) memory_.use(call, index, before, known);
    } else {
      follow_host_call(call, index);
    }
    return order_.complete() & ~known;
  }

  void end() const {
    order_.require_no_open_gate();
    memory_.require_all_unmapped();
  }

 private:
  void claim_name(const Call& call) {
    if (!call.name.empty() && !names_.insert(call.name).second)
      throw InputError("the name " + call.name + " is taken");
  }

  void follow_host_call(const Call& call, size_t index) {
    if (makes_memory(call.verb)) return memory_.create(call, /*shared=*/false);
    switch (call.verb) {
      case Verb::Queue: return order_.add_queue(call);
      case Verb::UserEvent:
        // No object may be released while one is unset, which another thread could not know.
        if (!alone_) throw InputError("user events need a program with one thread");
        return order_.add_user_event(call, index);
      case Verb::Flush: return order_.flush(call.queue);
      case Verb::Finish: return order_.finish(call.queue);
      case Verb::Wait: return order_.wait(call.object);
      case Verb::Set: return order_.set(call);
      case Verb::Context:
        if (index != 0) throw InputError("a context must be the first call of its thread");
        // The shared objects belong to the other one.
        order_ = {};
        memory_ = {};
        lacks_kernel_ = true;
        return;
      case Verb::Build: lacks_kernel_ = false; return order_.release_other(call);
      case Verb::Release:
        if (call.object.starts_with('e')) return order_.release_event(call);
        order_.release_other(call);
        return memory_.release(call, order_.complete());
      default: return;
    }
  }

  bool alone_;
  bool lacks_kernel_ = false;
  std::set<std::string> names_;
  Ordering order_;
  MemoryRules memory_;
};

}  // namespace

std::optional<Flaw> find_flaw(const HostProgram& program) {
  size_t threads = 0;
  for (const Thread& thread : program.threads) threads += thread.copies;
  if (threads == 0 || threads > kMostThreads || program.repeat == 0)
    return Flaw{0, "a program has 1 to 64 threads, and is repeated at least once"};
  Flaw flaw;
  try {
    ThreadModel start(program);
    for (const Call& call : program.shared) {
      flaw.line = call.line;
      start.share(call);
    }
    for (const Thread& thread : program.threads) {
      ThreadModel model = start;
      for (size_t index = 0; index < thread.calls.size(); ++index) {
        flaw.line = thread.calls[index].line;
        model.follow(thread.calls[index], index);
      }
      flaw.unfinished = true;
      model.end();
      flaw.unfinished = false;
    }
  } catch (const InputError& error) {
    flaw.reason = error.what();
    return flaw;
  }
  return std::nullopt;
}

HostProgram with_completions(HostProgram program) {
  ThreadModel start(program);
  for (const Call& call : program.shared) start.share(call);
  for (Thread& thread : program.threads) {
    ThreadModel model = start;
    for (size_t index = 0; index < thread.calls.size(); ++index) {
      const CallSet completed = model.follow(thread.calls[index], index);
      for (uint32_t command = 0; command <= index; ++command) {
        if (completed[command]) thread.calls[index].completes.push_back(command);
      }
    }
  }
  return program;
}

std::optional<std::string> missing_support(const Call& call, const Capabilities& device) {
  const bool needs_1_2 =
      call.verb == Verb::Fill || call.verb == Verb::Marker || call.verb == Verb::Barrier ||
      call.verb == Verb::Image ||
      call.has_any({Flag::Invalidate, Flag::HostReadOnly, Flag::HostWriteOnly, Flag::HostNoAccess});
  if (needs_1_2 && !device.has(feature::kOpenClC12)) return "OpenCL 1.2";
  if (call.verb == Verb::Image && !device.has(feature::kImages)) return "images";
  if (call.has(Flag::OutOfOrder) && !device.has(kOutOfOrderQueues)) return "out-of-order queues";
  if (call.has(Flag::Svm) && !device.has(kCoarseGrainedSvm)) return "shared virtual memory";
  if (call.has(Flag::FineGrained) && !device.has(kFineGrainedSvm)) return "fine-grained SVM";
  if (makes_memory(call.verb) && call.bytes() > device.max_buffer_bytes)
    return "room for " + call.name;
  return std::nullopt;
}

}  // namespace clhunt::api
