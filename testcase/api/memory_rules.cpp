#include "testcase/api/memory_rules.hpp"

#include <bit>
#include <utility>

#include "testcase/input_error.hpp"

namespace clhunt::api {
namespace {

constexpr size_t kWidestPattern = 128;
constexpr size_t kLongestImageSide = 2048;  // every device with images has this much

void demand(bool holds, const std::string& otherwise) {
  if (!holds) throw InputError(otherwise);
}

bool has_two_of(const Call& call, std::initializer_list<Flag> flags) {
  return std::ranges::count_if(flags, [&](Flag flag) { return call.has(flag); }) > 1;
}

bool maps_for_writing(const Call& map) { return map.has_any({Flag::ForWrite, Flag::Invalidate}); }

}  // namespace

MemoryRules::Storage& MemoryRules::storage_of(const std::string& name) {
  demand(views_.contains(name), "there is no buffer " + name);
  return storages_.at(views_.at(name).storage);
}

void MemoryRules::create(const Call& call, bool shared) {
  demand(call.size > 0, "the size is zero");
  if (call.verb == Verb::SubBuffer) return create_sub_buffer(call);
  demand(!has_two_of(call, {Flag::ReadOnly, Flag::WriteOnly}) &&
             !has_two_of(call, {Flag::UseHostPtr, Flag::AllocHostPtr}) &&
             !has_two_of(call, {Flag::UseHostPtr, Flag::CopyHostPtr}) &&
             !has_two_of(call, {Flag::HostReadOnly, Flag::HostWriteOnly, Flag::HostNoAccess}),
         "its flags exclude one another");
  demand(call.has(Flag::Svm)
             ? !call.has_any({Flag::UseHostPtr, Flag::AllocHostPtr, Flag::CopyHostPtr,
                              Flag::HostReadOnly, Flag::HostWriteOnly, Flag::HostNoAccess})
             : !call.has(Flag::FineGrained),
         "svm takes no flag about the host, and fine-grained needs svm");
  demand(call.verb != Verb::Image ||
             (call.size % kPixelBytes == 0 && call.size / kPixelBytes <= kLongestImageSide &&
              call.rows > 0 && call.rows <= kLongestImageSide),
         "an image has 1 to 2048 rows of 1 to 2048 pixels, of 4 bytes each");
  const Span whole{0, call.bytes()};
  storages_[call.name] = {&call, shared};
  if (call.has_any({Flag::UseHostPtr, Flag::CopyHostPtr}))
    storages_[call.name].initialised.insert(whole);
  views_[call.name] = {call.name, whole};
}

void MemoryRules::create_sub_buffer(const Call& call) {
  const Call& parent = *storage_of(call.object).made_by;
  demand(parent.verb == Verb::Buffer && parent.name == call.object && !parent.has(Flag::Svm),
         "only a buffer can have a sub-buffer");
  demand(call.offset % kSubBufferAlignment == 0, "the offset is not a multiple of 4096");
  check_range(call, call.object, call.offset);
  views_[call.name] = {call.object, {call.offset, call.offset + call.size}};
}

void MemoryRules::check_range(const Call& call, const std::string& name, size_t offset) {
  const Call& made_by = *storage_of(name).made_by;
  demand(call.size > 0, "the size is zero");
  demand((call.rows == 0) == (call.pitch == 0), "rows and pitch go together");
  demand(call.rows == 0 || !made_by.has(Flag::Svm), "SVM has no rectangles");
  demand(call.verb != Verb::Kernel || offset + call.size <= UINT32_MAX,
         "the kernel reaches only the first 4 GiB; use a sub-buffer");
  // Drivers differ on whether the last row needs its whole pitch, so it gets it.
  const size_t end =
      call.rows == 0 ? offset + call.size : (offset / call.pitch + call.rows) * call.pitch;
  demand(end <= views_.at(name).size(), "it reaches past the end of " + name);
  demand(call.rows == 0 || offset % call.pitch + call.size <= call.pitch,
         "a row reaches into the next");
  demand(made_by.verb != Verb::Image || (call.pitch == made_by.size && offset % kPixelBytes == 0 &&
                                         call.size % kPixelBytes == 0),
         "an image is only read and written, in rows of whole pixels at its own pitch");
}

void MemoryRules::check_flags(const Call& call) {
  const Call& made_by = *storage_of(call.object).made_by;
  if (call.verb == Verb::Read || call.has(Flag::ForRead)) {
    demand(!made_by.has_any({Flag::HostWriteOnly, Flag::HostNoAccess}),
           "the host may not read " + call.object);
  }
  if (call.verb == Verb::Write || maps_for_writing(call)) {
    demand(!made_by.has_any({Flag::HostReadOnly, Flag::HostNoAccess}),
           "the host may not write " + call.object);
  }
  if (call.verb == Verb::Kernel)
    demand(!made_by.has(Flag::ReadOnly), "a kernel may not write " + call.object);
  if (call.verb == Verb::Fill) {
    demand(std::has_single_bit(call.width) && call.width <= kWidestPattern &&
               call.offset % call.width == 0 && call.size % call.width == 0,
           "the width must be a power of two, up to 128, that divides the offset and the size");
  }
  if (call.verb == Verb::Map) {
    demand(call.has(Flag::Invalidate) != call.has_any({Flag::ForRead, Flag::ForWrite}),
           "a map takes either invalidate, or for-read, for-write or both");
  }
}

MemoryRules::Span MemoryRules::span_of(const Call& call, const std::string& name,
                                       size_t offset) const {
  const size_t begin = views_.at(name).span.begin + offset;
  return {begin, begin + (call.row_count() - 1) * call.pitch + call.size};
}

// A map bars commands on the parent and on all its sub-buffers.
void MemoryRules::access(const Command& command, const std::string& name, bool writes) {
  Storage& storage = storage_of(name);
  const bool maps = command.call.verb == Verb::Map || command.call.verb == Verb::Unmap;
  const Span span = maps ? Span{0, storage.made_by->bytes()} : views_.at(name).span;
  const bool is_ordered = std::ranges::all_of(storage.accesses, [&](const Access& earlier) {
    return !(writes || earlier.writes) || !earlier.span.overlaps(span) ||
           earlier.command == command.index || command.before[earlier.command];
  });
  demand(is_ordered, std::string("nothing orders it after an earlier ") +
                         (writes ? "use of " : "write of ") + name);
  storage.accesses.push_back({command.index, span, writes});
}

void MemoryRules::read(const Command& command, const std::string& name, Span bytes) {
  const Storage& storage = storage_of(name);
  demand(storage.map == nullptr || !maps_for_writing(*storage.map), name + " is mapped");
  for (const Span written : storage.initialised) {
    if (written.begin <= bytes.begin) bytes.begin = std::max(bytes.begin, written.end);
  }
  demand(bytes.begin >= bytes.end, "it reads bytes of " + name + " that nothing has written");
  access(command, name, /*writes=*/false);
}

void MemoryRules::write(const Command& command, std::optional<Span> filled) {
  const std::string& name = command.call.object;
  Storage& storage = storage_of(name);
  demand(!storage.shared, name + " is shared, so it may only be read");
  demand(storage.map == nullptr, name + " is mapped");
  access(command, name, /*writes=*/true);
  if (filled) storage.initialised.insert(*filled);
}

void MemoryRules::read_source(const Command& command) {
  const Call& call = command.call;
  demand(!call.source.empty(), "it needs from=");
  check_range(call, call.source, call.source_offset);
  const View& from = views_.at(call.source);
  const View& to = views_.at(call.object);
  if (call.source == call.object) {
    const bool in_place = call.verb == Verb::Kernel && call.source_offset == call.offset;
    const Span source{call.source_offset, call.source_offset + call.size};
    demand(in_place || !source.overlaps({call.offset, call.offset + call.size}),
           "its source and its destination overlap");
  } else {
    demand(from.storage != to.storage || !from.span.overlaps(to.span),
           call.source + " and " + call.object + " overlap");
  }
  demand(call.verb != Verb::Kernel || !storage_of(call.source).made_by->has(Flag::WriteOnly),
         "a kernel may not read " + call.source);
  demand(call.verb == Verb::Kernel || storage_of(call.source).made_by->has(Flag::Svm) ==
                                          storage_of(call.object).made_by->has(Flag::Svm),
         "no command copies between SVM and a buffer");
  read(command, call.source, span_of(call, call.source, call.source_offset));
}

void MemoryRules::unmap(const Command& command, const CallSet& complete) {
  const std::string& name = command.call.object;
  Storage& storage = storage_of(name);
  demand(storage.map != nullptr && storage.map->object == name, name + " is not mapped");
  demand(complete[storage.map_index], "the host has not waited for the map of " + name);
  const Call& map = *std::exchange(storage.map, nullptr);
  if (maps_for_writing(map)) {
    write(command, span_of(map, name, map.offset));
  } else {
    read(command, name, span_of(map, name, map.offset));
  }
}

void MemoryRules::use(const Call& call, size_t index, const CallSet& before,
                      const CallSet& complete) {
  const Command command{call, index, before};
  if (call.verb == Verb::Unmap) return unmap(command, complete);
  check_range(call, call.object, call.offset);
  check_flags(call);
  Storage& storage = storage_of(call.object);
  const Span bytes = span_of(call, call.object, call.offset);
  if (call.verb == Verb::Copy || call.verb == Verb::Kernel) read_source(command);
  if (call.verb == Verb::Read || call.has(Flag::ForRead)) read(command, call.object, bytes);
  if (call.verb == Verb::Map) {
    demand(!storage.shared && storage.map == nullptr, call.object + " is shared or mapped");
    if (maps_for_writing(call)) write(command, std::nullopt);
    storage.map = &call;
    storage.map_index = index;
  } else if (call.verb != Verb::Read) {
    const bool leaves_gaps = bytes.end - bytes.begin > call.bytes();
    write(command, leaves_gaps ? std::nullopt : std::optional(bytes));
  }
}

void MemoryRules::release(const Call& call, const CallSet& complete) {
  const std::string& name = call.object;
  const Storage& storage = storage_of(name);
  demand(!storage.shared && storage.map == nullptr, name + " is shared or mapped");
  // clSVMFree does not wait for the commands that use the memory.
  const auto is_over = [&](const Access& use) { return complete[use.command]; };
  demand(!storage.made_by->has(Flag::Svm) ||
             (call.after.empty() && std::ranges::all_of(storage.accesses, is_over)),
         "SVM is freed only by the host, once it has waited for all commands on " + name);
  views_.erase(name);
}

void MemoryRules::require_all_unmapped() const {
  for (const auto& [name, storage] : storages_)
    demand(storage.map == nullptr, name + " is still mapped when the thread ends");
}

}  // namespace clhunt::api
