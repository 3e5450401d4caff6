#include "generator/api/idioms.hpp"

namespace clhunt::generator {
namespace {

constexpr int kLargestKernelPower = 9;
constexpr size_t kLargeRead = 5'000'000;

void add_map_callbacks(Sketchpad& pad, const std::string& queue) {
  using enum api::Flag;
  using api::Verb;
  const size_t size = pad.awkward_size(kLargestKernelPower);
  const std::string in = pad.new_name('b');
  const std::string out = pad.new_name('b');
  for (const std::string& name : {in, out})
    pad.offer({.verb = Verb::Buffer, .name = name, .flags = {UseHostPtr}, .size = size});
  api::Call map{.verb = Verb::Map,
                .queue = queue,
                .object = in,
                .flags = {Invalidate, Blocking},
                .size = size};
  if (!pad.offer(map)) {
    map.flags = {ForWrite, Blocking};
    pad.offer(map);
  }
  std::vector<std::string> last;
  const auto chain = [&](api::Call call) {
    call.name = pad.new_name('e');
    call.queue = queue;
    call.after = std::exchange(last, {call.name});
    call.flags.push_back(Callback);
    pad.offer(std::move(call));
  };
  chain({.verb = Verb::Unmap, .object = in, .data = pad.new_data()});
  chain({.verb = Verb::Kernel, .object = out, .source = in, .size = size});
  chain({.verb = Verb::Map, .object = out, .flags = {ForRead}, .size = size});
  pad.offer({.verb = Verb::Wait, .object = last.front()});
  pad.offer({.verb = Verb::Unmap, .queue = queue, .object = out});
}

void add_blocking_read(Sketchpad& pad, const std::string& queue, const std::string& buffer,
                       size_t size) {
  pad.offer({.verb = api::Verb::Read,
             .queue = queue,
             .object = buffer,
             .flags = {api::Flag::Blocking},
             .size = size});
}

void add_threaded_create(Sketchpad& pad, const std::string& queue) {
  using api::Verb;
  const size_t size = pad.awkward_size(16);
  const std::string buffer = pad.new_name('b');
  pad.offer({.verb = Verb::Buffer,
             .name = buffer,
             .flags = {api::Flag::CopyHostPtr},
             .size = size,
             .data = pad.new_data()});
  add_blocking_read(pad, queue, buffer, size);
}

void add_async_write(Sketchpad& pad, const std::string& queue) {
  using api::Verb;
  const size_t size = pad.awkward_size(16);
  const size_t items = std::min(size, pad.awkward_size(kLargestKernelPower));
  const std::string buffer = pad.new_name('b');
  pad.offer({.verb = Verb::Buffer, .name = buffer, .size = size});
  for (int rounds = pad.random.between(1, 3); rounds > 0; --rounds) {
    pad.offer({.verb = Verb::Write,
               .queue = queue,
               .object = buffer,
               .size = size,
               .data = pad.new_data()});
    pad.offer(
        {.verb = Verb::Kernel, .queue = queue, .object = buffer, .source = buffer, .size = items});
    pad.offer({.verb = Verb::Finish, .queue = queue});
  }
  add_blocking_read(pad, queue, buffer, size);
}

void add_read_churn(Sketchpad& pad, const std::string& queue) {
  using api::Verb;
  const size_t size = kLargeRead + pad.awkward_size(18);
  const std::string buffer = pad.new_name('b');
  pad.program.shared.push_back({.verb = Verb::Buffer,
                                .name = buffer,
                                .flags = {api::Flag::CopyHostPtr},
                                .size = size,
                                .data = pad.new_data()});
  add_blocking_read(pad, queue, buffer, size);
  pad.add_churning_thread();
}

}  // namespace

void add_idiom(Sketchpad& pad, ApiProfile profile, size_t copies) {
  const std::string queue = pad.shared_queue();
  pad.begin_thread(copies);
  switch (profile) {
    case ApiProfile::MapCallbacks: return add_map_callbacks(pad, queue);
    case ApiProfile::ThreadedCreate: return add_threaded_create(pad, queue);
    case ApiProfile::AsyncWrite: return add_async_write(pad, queue);
    default: return add_read_churn(pad, queue);
  }
}

}  // namespace clhunt::generator
