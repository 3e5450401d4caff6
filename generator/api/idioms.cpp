#include "generator/api/idioms.hpp"

namespace clhunt::generator {
namespace {

constexpr int kLargestKernelPower = 9;
constexpr size_t kLargeRead = 5'000'000;

void add_map_callbacks(ProgramBuilder& builder, const std::string& queue) {
  using enum api::Flag;
  using api::Verb;
  const size_t size = builder.awkward_size(kLargestKernelPower);
  const std::string in = builder.new_name('b');
  const std::string out = builder.new_name('b');
  for (const std::string& name : {in, out})
    builder.offer({.verb = Verb::Buffer, .name = name, .flags = {UseHostPtr}, .size = size});
  api::Call map{.verb = Verb::Map,
                .queue = queue,
                .object = in,
                .flags = {Invalidate, Blocking},
                .size = size};
  if (!builder.offer(map)) {
    map.flags = {ForWrite, Blocking};
    builder.offer(map);
  }
  std::vector<std::string> last;
  const auto chain = [&](api::Call call) {
    call.name = builder.new_name('e');
    call.queue = queue;
    call.after = std::exchange(last, {call.name});
    call.flags.push_back(Callback);
    builder.offer(std::move(call));
  };
  chain({.verb = Verb::Unmap, .object = in, .data = builder.new_data()});
  chain({.verb = Verb::Kernel, .object = out, .source = in, .size = size});
  chain({.verb = Verb::Map, .object = out, .flags = {ForRead}, .size = size});
  builder.offer({.verb = Verb::Wait, .object = last.front()});
  builder.offer({.verb = Verb::Unmap, .queue = queue, .object = out});
}

void add_blocking_read(ProgramBuilder& builder, const std::string& queue, const std::string& buffer,
                       size_t size) {
  builder.offer({.verb = api::Verb::Read,
                 .queue = queue,
                 .object = buffer,
                 .flags = {api::Flag::Blocking},
                 .size = size});
}

void add_threaded_create(ProgramBuilder& builder, const std::string& queue) {
  using api::Verb;
  const size_t size = builder.awkward_size(16);
  const std::string buffer = builder.new_name('b');
  builder.offer({.verb = Verb::Buffer,
                 .name = buffer,
                 .flags = {api::Flag::CopyHostPtr},
                 .size = size,
                 .data = builder.new_data()});
  add_blocking_read(builder, queue, buffer, size);
}

void add_async_write(ProgramBuilder& builder, const std::string& queue) {
  using api::Verb;
  const size_t size = builder.awkward_size(16);
  const size_t items = std::min(size, builder.awkward_size(kLargestKernelPower));
  const std::string buffer = builder.new_name('b');
  builder.offer({.verb = Verb::Buffer, .name = buffer, .size = size});
  for (int rounds = builder.random.between(1, 3); rounds > 0; --rounds) {
    builder.offer({.verb = Verb::Write,
                   .queue = queue,
                   .object = buffer,
                   .size = size,
                   .data = builder.new_data()});
    builder.offer(
        {.verb = Verb::Kernel, .queue = queue, .object = buffer, .source = buffer, .size = items});
    builder.offer({.verb = Verb::Finish, .queue = queue});
  }
  add_blocking_read(builder, queue, buffer, size);
}

void add_read_churn(ProgramBuilder& builder, const std::string& queue) {
  using api::Verb;
  const size_t size = kLargeRead + builder.awkward_size(18);
  const std::string buffer = builder.new_name('b');
  builder.program.shared.push_back({.verb = Verb::Buffer,
                                    .name = buffer,
                                    .flags = {api::Flag::CopyHostPtr},
                                    .size = size,
                                    .data = builder.new_data()});
  add_blocking_read(builder, queue, buffer, size);
  builder.add_churning_thread();
}

}  // namespace

void add_idiom(ProgramBuilder& builder, ApiProfile profile, size_t copies) {
  const std::string queue = builder.shared_queue();
  builder.begin_thread(copies);
  switch (profile) {
    case ApiProfile::MapCallbacks: return add_map_callbacks(builder, queue);
    case ApiProfile::ThreadedCreate: return add_threaded_create(builder, queue);
    case ApiProfile::AsyncWrite: return add_async_write(builder, queue);
    default: return add_read_churn(builder, queue);
  }
}

}  // namespace clhunt::generator
