#include "runner/transfer.hpp"

#include <algorithm>

#include "testcase/shared_memory.hpp"

namespace clhunt::runner {
namespace {

using protocol::kPieceBytes;

bool is_done(const Ending& ending) { return std::holds_alternative<protocol::Done>(ending.how); }

Bytes piece_of(const Elements& contents, size_t offset) {
  Bytes piece(std::min(kPieceBytes, contents.byte_size() - offset));
  copy_bytes_of(contents, offset, piece);
  return piece;
}

class Transfer {
 public:
  Transfer(const KernelRun& test, std::span<const testcase::Binding> bindings, const Ask& ask)
      : test_(test), bindings_(bindings), ask_(ask), places_(test.arguments.size()) {
    for (const testcase::SharedMemory& shared : testcase::find_shared_memory(test.arguments)) {
      for (const testcase::SharedMemory::Member& member : shared.members)
        places_[member.argument] = {areas_.size(), member.offset};
      add_area(contents_of(shared, test.arguments), shared.members.front().argument);
    }
    for (const testcase::Binding& binding : bindings) {
      const Elements* memory = memory_of(test.arguments[binding.argument]);
      if (memory == nullptr || memory->count == 0 || places_[binding.argument]) continue;
      places_[binding.argument] = {areas_.size(), 0};
      add_area(*memory, binding.argument);
    }
  }

  Launched launch(protocol::RunKernel request) {
    for (const testcase::Binding& binding : bindings_)
      request.arguments.push_back(data_for(binding.argument));
    for (uint32_t index = 0; index < areas_.size(); ++index) {
      const HostArea& area = areas_[index];
      const size_t size = area.before.byte_size();
      request.areas.push_back(
          {size, area.is_image, area.is_long() ? Bytes() : to_bytes(area.before)});
      for (size_t offset = 0; area.is_long() && offset < size; offset += kPieceBytes) {
        protocol::Area piece = {size, area.is_image, piece_of(area.before, offset)};
        Ending ending = ask_(protocol::Fill{index, offset, std::move(piece), request.guard_zones},
                             Phase::Launch);
        // The kernel is not to blame, and nor is the compiler.
        if (!is_done(ending)) return {with_enqueued(std::move(ending))};
      }
    }
    Launched launched = {ask_(std::move(request), Phase::Launch)};
    if (take_results(launched.ending)) {
      for (const testcase::Binding& binding : bindings_)
        launched.memory.push_back(aftermath_of(binding.argument));
    }
    return launched;
  }

 private:
  struct HostArea {
    Elements before;
    bool is_image = false;
    Aftermath after;

    bool is_long() const { return before.byte_size() > kPieceBytes; }
  };

  static Ending with_enqueued(Ending ending) {
    ending.enqueued.emplace();
    return ending;
  }

  void add_area(const Elements& contents, size_t argument) {
    areas_.push_back({contents, std::holds_alternative<ImageArg>(test_.arguments[argument].value)});
  }

  protocol::ArgumentData data_for(size_t argument) const {
    const auto& value = test_.arguments[argument].value;
    const Placement place = places_[argument].value_or(Placement{});
    const auto area = static_cast<uint32_t>(place.block);
    if (const auto* buffer = std::get_if<BufferArg>(&value))
      return protocol::BufferData{area, place.offset, buffer->data.byte_size()};
    if (const auto* image = std::get_if<ImageArg>(&value))
      return protocol::ImageData{image->kind, image->format, image->size, area};
    if (const auto* local = std::get_if<LocalArg>(&value))
      return protocol::LocalData{local->count * local->type.byte_size()};
    if (const auto* sampler = std::get_if<SamplerArg>(&value)) return *sampler;
    return protocol::ValueData{to_bytes(std::get<ValueArg>(value).data)};
  }

  // A piece that cannot be read becomes the ending.
  bool fetch(uint32_t index, std::optional<Bytes>& changed, Ending& ending) {
    const Elements& before = areas_[index].before;
    for (size_t offset = 0; offset < before.byte_size(); offset += kPieceBytes) {
      Ending fetched = ask_(protocol::Fetch{index, offset}, Phase::Read);
      const auto* done = std::get_if<protocol::Done>(&fetched.how);
      if (done == nullptr) {
        fetched.enqueued = ending.enqueued;
        ending = std::move(fetched);
        return false;
      }
      if (done->memory.size() != 1) return false;
      const std::optional<Bytes>& now = done->memory.front().changed;
      const Bytes old = piece_of(before, offset);
      if (!now || now->size() != old.size()) return false;
      if (*now == old) continue;
      if (!changed) changed = to_bytes(before);
      std::ranges::copy(*now, changed->data() + offset);
    }
    return true;
  }

  bool take_results(Ending& ending) {
    if (!is_done(ending)) return false;
    std::vector<protocol::Memory> memory = std::move(std::get<protocol::Done>(ending.how).memory);
    if (memory.size() != areas_.size()) return false;
    for (uint32_t index = 0; index < areas_.size(); ++index) {
      HostArea& area = areas_[index];
      std::optional<Bytes>& changed = memory[index].changed;
      if (area.is_long() && !fetch(index, changed, ending)) return false;
      area.after.stray_write = memory[index].stray_write;
      if (!changed) continue;
      if (changed->size() != area.before.byte_size()) return false;
      // A view may see the padding of 3-vectors.
      const NumericType type = area.before.type;
      area.after.changed = from_bytes({type.scalar, static_cast<int>(type.stored_lanes())},
                                      area.before.count, std::move(*changed));
    }
    return true;
  }

  Aftermath aftermath_of(size_t argument) const {
    const std::optional<Placement>& place = places_[argument];
    if (!place) return {};
    Aftermath after = areas_[place->block].after;
    if (after.stray_write) *after.stray_write -= static_cast<int64_t>(place->offset);
    if (after.changed) {
      after.changed =
          testcase::part_of(*after.changed, place->offset, *memory_of(test_.arguments[argument]));
    }
    return after;
  }

  const KernelRun& test_;
  std::span<const testcase::Binding> bindings_;
  const Ask& ask_;
  std::vector<HostArea> areas_;
  std::vector<std::optional<Placement>> places_;  // by argument; the block is an area
};

}  // namespace

Launched launch_in_worker(const KernelRun& test, std::span<const testcase::Binding> bindings,
                          protocol::RunKernel request, const Ask& ask) {
  return Transfer(test, bindings, ask).launch(std::move(request));
}

}  // namespace clhunt::runner
