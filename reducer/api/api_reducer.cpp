#include "reducer/api/api_reducer.hpp"

#include <bit>
#include <map>
#include <set>

#include "testcase/api/model.hpp"
#include "testcase/api/text.hpp"

namespace clhunt::reducer {
namespace {

// A step that makes the failure rarer is only taken if it still shows so many times in a row.
constexpr int kFailuresForLessWork = 3;

// Drops whatever needs an object that is no longer made, and the unmaps of lost maps.
void drop_orphans(api::HostProgram& program) {
  for (api::Thread& thread : program.threads) {
    std::set<std::string> known = {""};
    std::set<std::string> mapped;
    for (const api::Call& call : program.shared) known.insert(call.name);
    std::vector<api::Call> kept;
    for (api::Call& call : thread.calls) {
      if (!known.contains(call.queue) || !known.contains(call.object) ||
          !known.contains(call.source))
        continue;
      if (call.verb == api::Verb::Unmap && mapped.erase(call.object) == 0) continue;
      if (call.verb == api::Verb::Map) mapped.insert(call.object);
      std::erase_if(call.after, [&](const std::string& event) { return !known.contains(event); });
      known.insert(call.name);
      kept.push_back(std::move(call));
    }
    thread.calls = std::move(kept);
  }
  std::erase_if(program.threads, [](const api::Thread& thread) { return thread.calls.empty(); });
}

std::vector<api::Call*> calls_of(api::HostProgram& program) {
  std::vector<api::Call*> calls;
  for_each_call(program, [&](api::Call& call) { calls.push_back(&call); });
  return calls;
}

void drop_calls(api::HostProgram& program, size_t first, size_t count) {
  size_t index = 0;
  const auto drop_from = [&](std::vector<api::Call>& calls) {
    std::vector<api::Call> kept;
    for (api::Call& call : calls) {
      if (index < first || index >= first + count) kept.push_back(std::move(call));
      ++index;
    }
    calls = std::move(kept);
  };
  drop_from(program.shared);
  for (api::Thread& thread : program.threads) drop_from(thread.calls);
}

// Numbers the objects from zero, and leaves unnamed the events that nothing uses.
void rename_objects(api::HostProgram& program) {
  std::set<std::string> used;
  for_each_call(program, [&](const api::Call& call) {
    used.insert(call.object);
    used.insert(call.after.begin(), call.after.end());
  });
  std::map<std::string, std::string> names;
  std::map<char, int> counts;
  for_each_call(program, [&](api::Call& call) {
    if (is_command(call.verb) && !used.contains(call.name)) call.name.clear();
    if (!call.name.empty())
      names[call.name] = call.name[0] + std::to_string(counts[call.name[0]]++);
    for (std::string* name : {&call.name, &call.queue, &call.object, &call.source})
      *name = names[*name];
    for (std::string& event : call.after) event = names[event];
  });
}

void cap_sizes(api::HostProgram& program, size_t most) {
  for_each_call(program, [&](api::Call& call) {
    call.size = std::min(call.size, most);
    call.pitch = std::min(call.pitch, most);
    call.rows = std::min<size_t>(call.rows, 1);
    call.width = std::min<size_t>(call.width, 1);
    call.offset = call.source_offset = call.data = 0;
  });
}

class ApiSearch {
 public:
  ApiSearch(const Case& input, const Predicate& still_fails, const Options& options)
      : still_fails_(still_fails),
        options_(options),
        best_(*input.host()),
        result_{.steps = {input}} {}

  Reduction run() {
    for (size_t steps = 0; steps != result_.steps.size() && !stopped();) {
      steps = result_.steps.size();
      drop_threads();
      drop_runs_of_calls();
      merge_objects();
      simplify_calls();
    }
    for (const size_t most : {64, 4096, 1 << 20}) {
      if (attempt([&](api::HostProgram& program) { cap_sizes(program, most); })) break;
    }
    lessen_work();
    attempt(rename_objects);
    result_.finished = !stopped();
    return std::move(result_);
  }

 private:
  bool stopped() const { return options_.should_stop && options_.should_stop(); }
  size_t call_count() { return calls_of(best_).size(); }

  bool attempt(const std::function<void(api::HostProgram&)>& change, int failures = 1) {
    api::HostProgram candidate = best_;
    change(candidate);
    drop_orphans(candidate);
    Case test = api::with_program(result_.best(), candidate);
    test.recorded.clear();
    if (stopped() || test.source() == api::format_program(best_) || api::find_flaw(candidate) ||
        !tried_.insert(test.source()).second)
      return false;
    for (; failures > 0; --failures) {
      ++result_.queries;
      if (!still_fails_(test)) return false;
    }
    best_ = std::move(candidate);
    result_.steps.push_back(std::move(test));
    if (options_.on_best) options_.on_best(result_.best());
    return true;
  }

  void drop_threads() {
    for (size_t index = best_.threads.size(); index-- > 0;)
      attempt([&](api::HostProgram& program) { program.threads[index].calls.clear(); });
    for (size_t index = 0; index < best_.threads.size(); ++index)
      attempt([&](api::HostProgram& program) { program.threads[index].copies = 1; },
              kFailuresForLessWork);
  }

  // From the end, since later calls depend on earlier ones.
  void drop_runs_of_calls() {
    for (size_t length = std::bit_floor(call_count() / 2); length > 0; length /= 2) {
      for (size_t end = call_count(); end >= length; end = std::min(end - length, call_count()))
        attempt([&](api::HostProgram& program) { drop_calls(program, end - length, length); });
    }
  }

  // Lets an earlier queue or buffer stand in for a later one.
  void merge_objects() {
    std::vector<std::string> names;
    for_each_call(best_, [&](const api::Call& call) {
      if (call.verb == api::Verb::Queue || makes_memory(call.verb)) names.push_back(call.name);
    });
    for (auto later = names.begin(); later != names.end(); ++later) {
      std::ignore = std::any_of(names.begin(), later, [&](const std::string& earlier) {
        return earlier[0] == (*later)[0] && attempt([&](api::HostProgram& program) {
                 for_each_call(program, [&](api::Call& call) {
                   for (std::string* name : {&call.queue, &call.object, &call.source})
                     *name = *name == *later ? earlier : *name;
                 });
                 drop_maker(program, *later);
               });
      });
    }
  }

  static void drop_maker(api::HostProgram& program, const std::string& name) {
    const std::vector<api::Call*> calls = calls_of(program);
    const auto maker = std::ranges::find(calls, name, &api::Call::name);
    drop_calls(program, static_cast<size_t>(maker - calls.begin()), 1);
  }

  void simplify_calls() {
    for (size_t index = 0; index < call_count(); ++index) {
      const auto change = [&](const auto& edit) {
        attempt([&](api::HostProgram& program) { edit(*calls_of(program)[index]); });
      };
      change([](api::Call& call) { call.after.clear(); });
      for (const api::Flag flag : std::vector(calls_of(best_)[index]->flags))
        change([&](api::Call& call) { std::erase(call.flags, flag); });
      // Where a buffer only needs contents, one way to give them keeps cases of one bug alike.
      change([](api::Call& call) {
        std::ranges::replace(call.flags, api::Flag::UseHostPtr, api::Flag::CopyHostPtr);
      });
    }
  }

  void lessen_work() {
    attempt([](api::HostProgram& program) { program.delays = 0; }, kFailuresForLessWork);
    for (size_t index = 0; index < best_.threads.size(); ++index) {
      if (best_.threads[index].copies <= 2) continue;
      attempt([&](api::HostProgram& program) { program.threads[index].copies = 2; },
              kFailuresForLessWork);
    }
    attempt([](api::HostProgram& program) { program.repeat = 1; }, 2 * kFailuresForLessWork);
  }

  const Predicate& still_fails_;
  const Options& options_;
  api::HostProgram best_;
  std::set<std::string> tried_;
  Reduction result_;
};

}  // namespace

Reduction reduce_api(const Case& input, const Predicate& still_fails, const Options& options) {
  return ApiSearch(input, still_fails, options).run();
}

}  // namespace clhunt::reducer
