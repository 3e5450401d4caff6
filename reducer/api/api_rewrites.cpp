#include <array>
#include <utility>

#include "reducer/api/api_reducer.hpp"
#include "testcase/api/model.hpp"
#include "testcase/api/text.hpp"

namespace clhunt::reducer {
namespace {

template <api::Verb kVerb>
void make_blocking(api::HostProgram& program) {
  for_each_call(program, [](api::Call& call) {
    if (call.verb == kVerb && !call.has(api::Flag::Blocking))
      call.flags.push_back(api::Flag::Blocking);
  });
}

void run_in_sequence(api::HostProgram& program) { program.sequential |= program.concurrency() > 1; }

void give_each_thread_its_queues(api::HostProgram& program) {
  if (program.concurrency() <= 1) return;
  for (const api::Call& queue : program.shared) {
    for (api::Thread& thread : program.threads) {
      if (std::ranges::count(thread.calls, queue.name, &api::Call::queue) > 0)
        thread.calls.insert(thread.calls.begin(), queue);
    }
  }
  std::erase_if(program.shared,
                [](const api::Call& call) { return call.verb == api::Verb::Queue; });
}

void finish_each_command(api::HostProgram& program) {
  for (api::Thread& thread : program.threads) {
    for (const api::Call& call : std::exchange(thread.calls, {})) {
      thread.calls.push_back(call);
      if (is_command(call.verb))
        thread.calls.push_back({.verb = api::Verb::Finish, .queue = call.queue});
    }
  }
}

// Makes such buffers empty, and writes their data just before their first use in a queue.
template <api::Flag kFlag>
void write_instead_of(api::HostProgram& program) {
  for (api::Thread& thread : program.threads) {
    std::vector<api::Call> unwritten;
    for (api::Call& call : std::exchange(thread.calls, {})) {
      if (call.verb == api::Verb::Buffer && std::erase(call.flags, kFlag) > 0) {
        unwritten.push_back({.verb = api::Verb::Write,
                             .object = call.name,
                             .flags = {api::Flag::Blocking},
                             .size = call.size,
                             .data = std::exchange(call.data, 0)});
      }
      if (is_command(call.verb)) {
        for (api::Call& write : std::exchange(unwritten, {})) {
          write.queue = call.queue;
          thread.calls.push_back(std::move(write));
          thread.calls.push_back({.verb = api::Verb::Finish, .queue = call.queue});
        }
      }
      thread.calls.push_back(std::move(call));
    }
  }
}

struct ApiRewriteRow {
  std::string_view kind;
  std::string_view description;
  void (*apply)(api::HostProgram&);
};

constexpr std::array<ApiRewriteRow, 8> kApiRewrites = {{
    {"blocking-writes", "make writes blocking", make_blocking<api::Verb::Write>},
    {"blocking-reads", "make reads blocking", make_blocking<api::Verb::Read>},
    {"blocking-maps", "make maps blocking", make_blocking<api::Verb::Map>},
    {"write-for-copy", "write buffers instead of creating them with CL_MEM_COPY_HOST_PTR",
     write_instead_of<api::Flag::CopyHostPtr>},
    {"write-for-use", "write buffers instead of creating them with CL_MEM_USE_HOST_PTR",
     write_instead_of<api::Flag::UseHostPtr>},
    {"own-queues", "give each thread its own queues", give_each_thread_its_queues},
    {"finish", "call clFinish after each command", finish_each_command},
    {"one-thread", "run the threads one after another", run_in_sequence},
}};

}  // namespace

std::vector<ApiRewrite> api_rewrites(const Case& test) {
  const api::HostProgram& original = *test.host();
  std::vector<ApiRewrite> rewrites;
  for (const ApiRewriteRow& row : kApiRewrites) {
    api::HostProgram program = original;
    row.apply(program);
    if (api::find_flaw(program) || api::format_program(program) == api::format_program(original))
      continue;
    rewrites.push_back(
        {std::string(row.kind), std::string(row.description), api::with_program(test, program)});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
