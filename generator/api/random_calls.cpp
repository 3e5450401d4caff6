#include "generator/api/random_calls.hpp"

#include <array>
#include <utility>

namespace clhunt::generator {
namespace {

constexpr size_t kMostWorkItems = 600;  // a simulator takes microseconds for each
constexpr size_t kRecentEvents = 4;

// Calls are drawn with little care, and the model turns away those that are not valid.
class RandomThread {
 public:
  explicit RandomThread(ProgramBuilder& builder) : builder_(builder), random_(builder.random) {}

  void write() {
    has_context_ = random_.chance(10) && builder_.offer({.verb = Verb::Context});
    if (has_context_ && random_.chance(25)) builder_.offer({.verb = Verb::Build});
    uses_svm_ = builder_.device.has(api::kCoarseGrainedSvm) && random_.chance(25);
    for (int count = random_.between(1, 2); count > 0; --count) add_queue();
    for (int count = random_.between(1, 3); count > 0; --count) add_buffer();
    if (!has_context_ && random_.chance(20)) add_shared_buffer();
    if (random_.chance(20)) add_sibling_sub_buffers();
    std::array<int, kWeights.size()> weights = {};
    for (size_t index = 0; index < weights.size(); ++index)
      weights[index] = index == 0 || random_.chance(65) ? kWeights[index].second : 0;
    if (random_.chance(2)) builder_.offer({.verb = Verb::Build});
    for (int count = random_.between(6, 40); count > 0; --count)
      add(kWeights[random_.weighted(weights)].first);
    close();
  }

 private:
  using Call = api::Call;
  using Flag = api::Flag;
  using Verb = api::Verb;

  static constexpr std::array<std::pair<Verb, int>, 19> kWeights = {{{Verb::Read, 10},
                                                                     {Verb::Write, 10},
                                                                     {Verb::Fill, 5},
                                                                     {Verb::Copy, 8},
                                                                     {Verb::Kernel, 8},
                                                                     {Verb::Map, 8},
                                                                     {Verb::Unmap, 10},
                                                                     {Verb::Marker, 2},
                                                                     {Verb::Barrier, 2},
                                                                     {Verb::Flush, 4},
                                                                     {Verb::Finish, 2},
                                                                     {Verb::Wait, 4},
                                                                     {Verb::UserEvent, 2},
                                                                     {Verb::Set, 5},
                                                                     {Verb::Release, 3},
                                                                     {Verb::Churn, 1},
                                                                     {Verb::Buffer, 2},
                                                                     {Verb::SubBuffer, 3},
                                                                     {Verb::Image, 1}}};

  void maybe_flag(Call& call, int percent, std::initializer_list<Flag> choices) {
    if (random_.chance(percent)) call.flags.push_back(random_.one_of(choices));
  }

  size_t below(size_t count) { return random_.bits() % count; }

  void add_queue() {
    Call queue{.verb = Verb::Queue, .name = builder_.new_name('q')};
    if (builder_.device.has(api::kOutOfOrderQueues)) maybe_flag(queue, 35, {Flag::OutOfOrder});
    maybe_flag(queue, 15, {Flag::Profiling});
    if (!has_context_ && random_.chance(35)) return queues_.push_back(builder_.shared_queue());
    queues_.push_back(queue.name);
    if (!has_context_ && random_.chance(50))
      return builder_.program.shared.push_back(std::move(queue));
    builder_.offer(std::move(queue));
  }

  void add_shared_buffer() {
    Call buffer{.verb = Verb::Buffer,
                .name = builder_.new_name('b'),
                .size = builder_.awkward_size(16),
                .data = builder_.new_data()};
    maybe_flag(buffer, 100, {Flag::CopyHostPtr, Flag::UseHostPtr});
    maybe_flag(buffer, 50, {Flag::ReadOnly});
    builder_.program.shared.push_back(buffer);
    memories_.push_back(std::move(buffer));
  }

  void add_memory(const Call& made) {
    if (!builder_.offer(made)) return;
    memories_.push_back(made);
    if (made.verb == Verb::SubBuffer || made.has_any({Flag::UseHostPtr, Flag::CopyHostPtr})) return;
    Call first = whole(Verb::Write, made);
    first.data = builder_.new_data();
    add_command(first);
  }

  void add_buffer() {
    Call buffer{
        .verb = Verb::Buffer, .name = builder_.new_name('b'), .size = builder_.awkward_size(17)};
    if (uses_svm_ && random_.chance(70)) {
      buffer.flags = {Flag::Svm};
      if (builder_.device.has(api::kFineGrainedSvm)) maybe_flag(buffer, 35, {Flag::FineGrained});
      return add_memory(buffer);
    }
    maybe_flag(buffer, 65, {Flag::UseHostPtr, Flag::CopyHostPtr});
    if (!buffer.flags.empty()) buffer.data = builder_.new_data();
    if (!buffer.has(Flag::UseHostPtr)) maybe_flag(buffer, 25, {Flag::AllocHostPtr});
    maybe_flag(buffer, 20, {Flag::ReadOnly, Flag::WriteOnly});
    if (!memories_.empty())
      maybe_flag(buffer, 15, {Flag::HostReadOnly, Flag::HostWriteOnly, Flag::HostNoAccess});
    add_memory(buffer);
  }

  void add_image() {
    Call image{.verb = Verb::Image,
               .name = builder_.new_name('b'),
               .size = api::kPixelBytes * builder_.awkward_size(7),
               .rows = builder_.awkward_size(5)};
    maybe_flag(image, 50, {Flag::CopyHostPtr});
    add_memory(image);
  }

  void add_sub_buffer() {
    const Call parent = random_.pick(memories_);
    const size_t offset = below(parent.size) / api::kSubBufferAlignment * api::kSubBufferAlignment;
    add_memory({.verb = Verb::SubBuffer,
                .name = builder_.new_name('b'),
                .object = parent.name,
                .offset = offset,
                .size = 1 + below(parent.size - offset)});
  }

  // Cuts a new buffer into pieces, and passes them to kernels in pairs.
  void add_sibling_sub_buffers() {
    const size_t count = random_.between(2, 4);
    Call parent{.verb = Verb::Buffer,
                .name = builder_.new_name('b'),
                .size = count * api::kSubBufferAlignment};
    maybe_flag(parent, 60, {Flag::CopyHostPtr, Flag::UseHostPtr});
    add_memory(parent);
    std::vector<Call> pieces;
    for (size_t index = 0; index < count; ++index) {
      pieces.push_back(
          {.verb = Verb::SubBuffer,
           .name = builder_.new_name('b'),
           .object = parent.name,
           .offset = index * api::kSubBufferAlignment,
           .size = random_.chance(50) ? api::kSubBufferAlignment : builder_.awkward_size(11)});
      add_memory(pieces.back());
    }
    for (int kernels = random_.between(1, 3); kernels > 0; --kernels) {
      random_.shuffle(pieces);
      add_command({.verb = Verb::Kernel,
                   .object = pieces[0].name,
                   .source = pieces[1].name,
                   .size = std::min({pieces[0].size, pieces[1].size, kMostWorkItems}),
                   .data = builder_.new_data()});
    }
  }

  static Call whole(Verb verb, const Call& memory) {
    return {.verb = verb,
            .object = memory.name,
            .size = memory.size,
            .rows = memory.rows,
            .pitch = memory.rows == 0 ? 0 : memory.size};
  }

  Call part(Verb verb, const Call& memory) {
    Call call = whole(verb, memory);
    if (random_.chance(35)) return call;
    const bool transfers = verb == Verb::Read || verb == Verb::Write;
    if (transfers && call.rows == 0 && !memory.has(Flag::Svm) && random_.chance(25)) {
      call.size = call.pitch = std::min(memory.size, builder_.awkward_size(8));
      call.rows = std::min<size_t>(memory.size / call.pitch, 64);
    }
    const size_t unit = memory.verb == Verb::Image ? api::kPixelBytes : 1;
    call.offset = below(call.size / unit) * unit;
    call.size = (1 + below((call.size - call.offset) / unit)) * unit;
    if (call.rows == 0) return call;
    const size_t first_row = below(call.rows);
    call.offset += first_row * call.pitch;
    call.rows = 1 + below(call.rows - first_row);
    return call;
  }

  Call data_command(Verb verb) {
    Call call = part(verb, random_.pick(memories_));
    if (verb == Verb::Write || verb == Verb::Fill || verb == Verb::Kernel)
      call.data = builder_.new_data();
    if (verb == Verb::Read || verb == Verb::Write || verb == Verb::Map)
      maybe_flag(call, 40, {Flag::Blocking});
    if (verb == Verb::Map) {
      maybe_flag(call, 100, {Flag::ForRead, Flag::ForWrite, Flag::Invalidate});
      if (call.has(Flag::ForRead)) maybe_flag(call, 30, {Flag::ForWrite});
      mapped_.push_back(call.object);
    } else if (verb == Verb::Fill) {
      call.width = size_t{1} << random_.below(8);
      call.offset -= call.offset % call.width;
      call.size -= call.size % call.width;
    } else if (verb == Verb::Copy || verb == Verb::Kernel) {
      const Call source = random_.pick(memories_);
      call.source = source.name;
      call.size =
          std::min({call.size, source.size, verb == Verb::Kernel ? kMostWorkItems : SIZE_MAX});
      call.source_offset =
          call.source == call.object ? call.offset : below(source.size - call.size + 1);
    }
    if (verb != Verb::Read && verb != Verb::Write) call.rows = call.pitch = 0;
    return call;
  }

  std::vector<std::string> recent_events(size_t most) const {
    return {events_.end() - static_cast<ptrdiff_t>(std::min(most, events_.size())), events_.end()};
  }

  // Tries ever stronger ways to order it after what it may conflict with.
  void add_command(Call call) {
    call.queue = random_.pick(queues_);
    if (random_.chance(60)) call.name = builder_.new_name('e');
    maybe_flag(call, 15, {Flag::Callback});
    call.after = recent_events(random_.one_of({0, 0, 1, 2}));
    bool added = builder_.offer(call);
    call.after = recent_events(kRecentEvents);
    added = added || builder_.offer(call);
    if (!added && queues_.size() > 1) {
      const std::string& other = queues_[call.queue == queues_.front() ? 1 : 0];
      const bool flushed = builder_.offer({.verb = Verb::Flush, .queue = other});
      added = flushed && builder_.offer(call);
      if (flushed && !added) builder_.program.threads.back().calls.pop_back();
    }
    if (added && !call.name.empty()) events_.push_back(call.name);
  }

  // Often in a callback: the object's own, or that of a recent event.
  bool release(const std::string& name) {
    Call call{.verb = Verb::Release, .object = name};
    if (!events_.empty() && random_.chance(50)) {
      const bool by_itself = name.starts_with('e') && random_.chance(65);
      call.after = {by_itself ? name : random_.pick(recent_events(kRecentEvents))};
    }
    return builder_.offer(std::move(call));
  }

  void release_something() {
    if (!events_.empty() && random_.chance(50)) {
      const std::string event = random_.pick(events_);
      if (release(event)) std::erase(events_, event);
    } else if (memories_.size() > 1) {
      const std::string name = random_.pick(memories_).name;
      if (release(name))
        std::erase_if(memories_, [&](const Call& memory) { return memory.name == name; });
    }
  }

  void add_user_event() {
    Call event{.verb = Verb::UserEvent, .name = builder_.new_name('e')};
    maybe_flag(event, 40, {Flag::Callback});
    if (!builder_.offer(event)) return;
    events_.push_back(event.name);
    unset_.push_back(event.name);
  }

  void set_user_events() {
    for (const std::string& event : std::exchange(unset_, {})) {
      const bool is_deferred =
          !events_.empty() && random_.chance(40) &&
          builder_.offer({.verb = Verb::Set, .object = event, .after = {random_.pick(events_)}});
      if (!is_deferred) builder_.offer({.verb = Verb::Set, .object = event});
    }
  }

  void add(Verb verb) {
    switch (verb) {
      case Verb::Buffer: return add_buffer();
      case Verb::SubBuffer: return add_sub_buffer();
      case Verb::Image: return add_image();
      case Verb::Release: return release_something();
      case Verb::Set: return set_user_events();
      case Verb::Marker:
      case Verb::Barrier: return add_command({.verb = verb});
      case Verb::Unmap:
        if (!mapped_.empty())
          add_command({.verb = verb, .object = mapped_.back(), .data = builder_.new_data()});
        break;
      case Verb::Flush:
      case Verb::Finish: builder_.offer({.verb = verb, .queue = random_.pick(queues_)}); break;
      case Verb::Wait:
        if (!events_.empty())
          builder_.offer({.verb = verb, .object = random_.pick(recent_events(2))});
        break;
      case Verb::UserEvent: return add_user_event();
      case Verb::Churn: builder_.offer({.verb = verb, .size = builder_.awkward_size(16)}); break;
      default: add_command(data_command(verb));
    }
  }

  // Leaves nothing open, and reads everything back.
  void close() {
    set_user_events();
    for (const std::string& queue : queues_) builder_.offer({.verb = Verb::Finish, .queue = queue});
    for (const std::string& name : mapped_)
      builder_.offer({.verb = Verb::Unmap, .queue = queues_.front(), .object = name});
    if (!mapped_.empty()) builder_.offer({.verb = Verb::Finish, .queue = queues_.front()});
    for (const Call& memory : memories_) {
      Call read = whole(Verb::Read, memory);
      read.queue = queues_.front();
      builder_.offer(std::move(read));
    }
  }

  ProgramBuilder& builder_;
  Random& random_;
  bool has_context_ = false;  // of its own, so that it shares nothing
  bool uses_svm_ = false;
  std::vector<std::string> queues_;
  std::vector<Call> memories_;  // the calls that made them
  std::vector<std::string> events_;
  std::vector<std::string> unset_;
  std::vector<std::string> mapped_;  // those that may be
};

}  // namespace

void add_random_thread(ProgramBuilder& builder, size_t copies) {
  builder.begin_thread(copies);
  RandomThread(builder).write();
}

}  // namespace clhunt::generator
