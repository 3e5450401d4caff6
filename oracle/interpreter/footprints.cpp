#include "oracle/interpreter/footprints.hpp"

namespace clhunt::oracle::interpreter {
namespace {

void join_runs(std::vector<ByteRun>& runs) {
  std::ranges::sort(runs, {}, &ByteRun::first);
  size_t kept = 0;
  for (const ByteRun& run : runs) {
    if (kept != 0 && run.first <= runs[kept - 1].end) {
      runs[kept - 1].end = std::max(runs[kept - 1].end, run.end);
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

// Joins them whenever they fill their room, so that a long loop takes no more than a short one.
void add_run(std::vector<ByteRun>& runs, const ByteRun& run) {
  if (runs.size() == runs.capacity()) {
    join_runs(runs);
    runs.reserve(2 * runs.size() + 64);
  }
  runs.push_back(run);
}

std::vector<ByteRun> runs_within(std::vector<ByteRun>& runs, size_t start, size_t size) {
  join_runs(runs);
  std::vector<ByteRun> within;
  for (const ByteRun& run : runs) {
    if (run.end > start && run.first < start + size)
      within.push_back({std::max(run.first, start) - start, std::min(run.end - start, size)});
  }
  return within;
}

Footprint& uses_of(Machine& machine, const Object& object) {
  machine.footprints.resize(machine.shared_objects);
  return machine.footprints[static_cast<size_t>(&object - machine.objects.data())];
}

}  // namespace

void note_use(Machine& machine, const Address& address, size_t size, AccessKind kind) {
  if (!address.object->is_argument || address.object->fence == Fence::Local || size == 0) return;
  Footprint& uses = uses_of(machine, *address.object);
  const ByteRun run = {address.offset, address.offset + size};
  if (kind != AccessKind::Write) add_run(uses.read, run);
  if (is_write(kind)) add_run(uses.written, run);
}

Footprint footprint_of(Machine& machine, Object& argument) {
  const Address start = byte_in(machine, argument, 0);
  Footprint& uses = uses_of(machine, *start.object);
  return {runs_within(uses.read, start.offset, argument.storage.size()),
          runs_within(uses.written, start.offset, argument.storage.size())};
}

}  // namespace clhunt::oracle::interpreter
