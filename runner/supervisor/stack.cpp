#include "runner/supervisor/stack.hpp"

#include <elfutils/libdwfl.h>

#include <memory>

namespace clhunt::runner::supervisor {
namespace {

constexpr size_t kMostFrames = 64;

struct Walk {
  Dwfl* session;
  std::vector<protocol::Frame> frames;
};

protocol::Frame describe(Dwfl* session, Dwarf_Addr address) {
  Dwfl_Module* module = dwfl_addrmodule(session, address);
  if (module == nullptr) return {};
  Dwarf_Addr start = 0;
  Dwarf_Addr end = 0;
  const char* path =
      dwfl_module_info(module, nullptr, &start, &end, nullptr, nullptr, nullptr, nullptr);
  // libdw also answers with the nearest module or symbol below an address that is in neither.
  if (address < start || address >= end) return {};
  GElf_Off into_symbol = 0;
  GElf_Sym symbol{};
  const char* function =
      dwfl_module_addrinfo(module, address, &into_symbol, &symbol, nullptr, nullptr, nullptr);
  const bool named = function != nullptr && into_symbol < symbol.st_size;
  return {path, named ? function : "", address - start};
}

int visit_frame(Dwfl_Frame* frame, void* context) {
  auto& walk = *static_cast<Walk*>(context);
  Dwarf_Addr address = 0;
  bool is_current = false;
  if (!dwfl_frame_pc(frame, &address, &is_current)) return DWARF_CB_ABORT;
  walk.frames.push_back(describe(walk.session, is_current ? address : address - 1));
  // Generated code has no unwind tables: what seems to lie beyond it is noise.
  const bool lost = walk.frames.back().module.empty();
  return lost || walk.frames.size() == kMostFrames ? DWARF_CB_ABORT : DWARF_CB_OK;
}

// Separate debug files are slow to load, and would make signatures differ between machines.
int no_debug_file(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/,
                  Dwarf_Addr /*base*/, const char* /*file*/, const char* /*link*/,
                  GElf_Word /*checksum*/, char** /*found*/) {
  return -1;
}

}  // namespace

std::vector<protocol::Frame> stack_of(int thread) {
  const Dwfl_Callbacks callbacks{dwfl_linux_proc_find_elf, no_debug_file, nullptr, nullptr};
  const std::unique_ptr<Dwfl, decltype(&dwfl_end)> session(dwfl_begin(&callbacks), dwfl_end);
  if (!session || dwfl_linux_proc_report(session.get(), thread) != 0 ||
      dwfl_report_end(session.get(), nullptr, nullptr) != 0 ||
      dwfl_linux_proc_attach(session.get(), thread, true) != 0) {
    return {};
  }
  Walk walk{session.get(), {}};
  dwfl_getthread_frames(session.get(), thread, visit_frame, &walk);
  return walk.frames;
}

}  // namespace clhunt::runner::supervisor
