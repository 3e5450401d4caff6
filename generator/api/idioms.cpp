#include "generator/api/idioms.hpp"

#include <array>
#include <utility>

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

void add_callback_chain(ProgramBuilder& builder) {
  using api::Verb;
  Random& random = builder.random;
  const std::string queue = builder.shared_queue();
  builder.begin_thread(1);
  const size_t size = builder.awkward_size(12);
  const std::string buffer = builder.new_name('b');
  builder.offer({.verb = Verb::Buffer,
                 .name = buffer,
                 .flags = {random.one_of({api::Flag::CopyHostPtr, api::Flag::UseHostPtr})},
                 .size = size});
  const auto read = [&](std::vector<std::string> after) {
    std::string event = builder.new_name('e');
    builder.offer({.verb = Verb::Read,
                   .name = event,
                   .queue = queue,
                   .object = buffer,
                   .after = std::move(after),
                   .size = size});
    return event;
  };
  std::vector<std::string> chain;
  if (random.chance(35)) {
    chain.push_back(read({}));
    builder.offer({.verb = Verb::Flush, .queue = queue});
  }
  for (int count = random.between(1, 3); count > 0; --count) {
    chain.push_back(builder.new_name('e'));
    api::Call event{.verb = Verb::UserEvent, .name = chain.back()};
    if (random.chance(30)) event.flags.push_back(api::Flag::Callback);
    builder.offer(std::move(event));
  }
  const std::string last = random.chance(60) ? read({chain.back()}) : chain.back();
  if (random.chance(40)) builder.offer({.verb = Verb::Release, .object = buffer, .after = {last}});
  for (size_t link = chain.size(); link-- > 0;) {
    const std::string& event = chain[link];
    if (random.chance(50))
      builder.offer({.verb = Verb::Release, .object = event, .after = {event}});
    api::Call set{.verb = Verb::Set, .object = event};
    if (link > 0) set.after = {chain[link - 1]};
    builder.offer(std::move(set));
  }
  builder.offer({.verb = Verb::Wait, .object = last});
}

void add_large_buffer(ProgramBuilder& builder) {
  using api::Verb;
  Random& random = builder.random;
  constexpr size_t kPlace = 2 * api::kSubBufferAlignment;
  const size_t most =
      std::min(builder.device.max_buffer_bytes, builder.device.global_memory_bytes / 2);
  // Offsets that overflow an int or a uint lie just past the boundary.
  size_t boundary = size_t{1} << random.one_of({28, 31, 31, 32, 32});
  while (boundary > 4 * kPlace && boundary + 2 * kPlace > most) boundary /= 2;
  const std::string queue = builder.shared_queue();
  builder.begin_thread(1);
  const std::string buffer = builder.new_name('b');
  api::Call made{.verb = Verb::Buffer, .name = buffer, .size = boundary + 2 * kPlace};
  if (builder.device.has(api::kCoarseGrainedSvm) && random.chance(20))
    made.flags = {api::Flag::Svm};
  builder.offer(std::move(made));
  const auto command = [&](Verb verb, size_t offset) {
    return api::Call{
        .verb = verb, .queue = queue, .object = buffer, .offset = offset, .size = kPlace};
  };
  const std::array<size_t, 4> places = {0, kPlace, boundary - kPlace / 2, boundary + kPlace};
  for (const size_t place : places) {
    api::Call write = command(Verb::Write, place);
    write.data = builder.new_data();
    builder.offer(std::move(write));
  }
  for (int count = random.between(2, 6); count > 0; --count) {
    const Verb verb = random.one_of({Verb::Fill, Verb::Copy, Verb::Map, Verb::Kernel});
    api::Call call = command(verb, random.pick(places));
    if (verb == Verb::Fill) call.width = size_t{1} << random.below(8);
    if (verb == Verb::Map)
      call.flags = {api::Flag::ForRead, api::Flag::ForWrite, api::Flag::Blocking};
    if (verb == Verb::Copy || verb == Verb::Kernel) {
      call.source = buffer;
      call.source_offset = random.pick(places);
    }
    if (verb == Verb::Kernel) {
      call.size = builder.awkward_size(kLargestKernelPower);
      const std::string window = builder.new_name('b');
      if (builder.offer({.verb = Verb::SubBuffer,
                         .name = window,
                         .object = buffer,
                         .offset = call.offset,
                         .size = kPlace})) {
        call.object = call.source = window;
        call.offset = call.source_offset = 0;
      }
    }
    if (builder.offer(std::move(call)) && verb == Verb::Map)
      builder.offer(
          {.verb = Verb::Unmap, .queue = queue, .object = buffer, .data = builder.new_data()});
  }
  for (const size_t place : places) builder.offer(command(Verb::Read, place));
}

}  // namespace clhunt::generator
