#include "testcase/shared_memory.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace clhunt::testcase {

Elements part_of(const Elements& whole, size_t offset, const Elements& like) {
  if (offset == 0 && whole.type == like.type && whole.count == like.count) return whole;
  Elements part = {like.type, like.count, {}, whole.is_from_file};
  const size_t lane_size = byte_size(like.type.scalar);
  if (lane_size == byte_size(whole.type.scalar) && like.type.width != 3 && plain_bytes(whole)) {
    part.lanes = whole.lanes.slice(offset / lane_size, part.lane_count());
    return part;
  }
  const size_t step = whole.type.byte_size();
  Bytes bytes((offset % step + like.byte_size() + step - 1) / step * step);
  copy_bytes_of(whole, offset - offset % step, bytes);
  bytes.erase(bytes.begin(), bytes.begin() + static_cast<ptrdiff_t>(offset % step));
  part.lanes = from_bytes(like.type, like.count, std::move(bytes)).lanes;
  return part;
}

std::vector<SharedMemory> find_shared_memory(const std::vector<Argument>& arguments) {
  using Member = SharedMemory::Member;
  std::map<size_t, std::vector<Member>> blocks;
  for (size_t index = 0; index < arguments.size(); ++index) {
    const std::optional<Placement>& place = arguments[index].placement;
    const Elements* memory = memory_of(arguments[index]);
    if (place && memory != nullptr && memory->count != 0)
      blocks[place->block].push_back({index, place->offset, memory->byte_size()});
  }
  std::vector<SharedMemory> found;
  for (auto& [block, members] : blocks) {
    std::ranges::stable_sort(members, [](const Member& a, const Member& b) {
      return a.offset != b.offset ? a.offset < b.offset : a.size > b.size;
    });
    size_t start = 0;
    size_t end = 0;
    for (const Member& member : members) {
      if (member.offset >= end) {
        found.emplace_back();
        start = member.offset;
      }
      end = std::max(end, member.offset + member.size);
      found.back().members.push_back({member.argument, member.offset - start, member.size});
      found.back().size = end - start;
    }
  }
  std::erase_if(found, [](const SharedMemory& shared) { return shared.members.size() < 2; });
  std::ranges::sort(found, {}, [](const SharedMemory& each) { return each.members[0].argument; });
  return found;
}

void settle_shared_memory(std::vector<Argument>& arguments) {
  const std::vector<SharedMemory> found = find_shared_memory(arguments);
  for (Argument& argument : arguments) argument.placement.reset();
  for (size_t block = 0; block < found.size(); ++block) {
    const std::vector<SharedMemory::Member>& members = found[block].members;
    const Elements whole = contents_of(found[block], arguments);
    for (const SharedMemory::Member& member : members) {
      arguments[member.argument].placement = {block, member.offset};
      Elements& data = *elements_of(arguments[member.argument]);
      if (&member != &members.front()) data = part_of(whole, member.offset, data);
    }
  }
}

Elements contents_of(const SharedMemory& shared, const std::vector<Argument>& arguments) {
  const Elements& first = *memory_of(arguments[shared.members.front().argument]);
  if (first.byte_size() == shared.size) return first;
  Bytes bytes(shared.size);
  bool is_from_file = false;
  for (auto member = shared.members.rbegin(); member != shared.members.rend(); ++member) {
    const Elements& data = *memory_of(arguments[member->argument]);
    copy_bytes_of(data, 0, std::span(bytes).subspan(member->offset, member->size));
    is_from_file = is_from_file || data.is_from_file;
  }
  return {{Scalar::UChar}, shared.size, LaneList::packed(std::move(bytes), 1), is_from_file};
}

}  // namespace clhunt::testcase
