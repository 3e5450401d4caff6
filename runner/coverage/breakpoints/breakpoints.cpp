#include "runner/coverage/breakpoints/breakpoints.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "runner/coverage/breakpoints/stopped_thread.hpp"

namespace clhunt::runner::coverage {
namespace {

// The dynamic loader calls this empty function, for debuggers, whenever its set of libraries
// changes, and before any code of a new one runs.
constexpr std::string_view kLoaderHook = "_dl_debug_state";

// The worker, the ICD loader, and the C and C++ libraries.
constexpr std::array kNotOfTheDriver = {
    "clhunt-worker",      "libOpenCL.", "ld-linux", "libc.",       "libc-",
    "libc_malloc_debug.", "libm.",      "libdl.",   "libpthread.", "librt.",
    "libstdc++",          "libc++",     "libgcc_s."};

std::filesystem::path proc_folder(int process) { return "/proc/" + std::to_string(process); }

}  // namespace

std::unique_ptr<Breakpoints> Breakpoints::if_asked_for(int process,
                                                       const std::filesystem::path& scratch) {
  std::ifstream environment(proc_folder(process) / "environ");
  for (std::string setting; std::getline(environment, setting, '\0');) {
    if (setting.starts_with(kMailboxSetting))
      return std::make_unique<Breakpoints>(process, scratch,
                                           setting.substr(kMailboxSetting.size()));
  }
  return nullptr;
}

Breakpoints::Breakpoints(int process, const std::filesystem::path& scratch,
                         const std::filesystem::path& mailbox)
    : process_(process),
      scratch_(std::filesystem::canonical(scratch) / ""),
      mailbox_file_(mailbox, sizeof(Mailbox)),
      mailbox_(*mailbox_file_.at<Mailbox>(0)) {
  ++mailbox_.workers;
  watch_loader();
}

std::vector<Breakpoints::Mapping> Breakpoints::mapped_files() const {
  std::vector<Mapping> mappings;
  std::ifstream lines(proc_folder(process_) / "maps");
  for (std::string line; std::getline(lines, line);) {
    const size_t path = line.find('/');
    if (path == std::string::npos) continue;
    Mapping& mapping = mappings.emplace_back();
    char dash = 0;
    std::string rights;
    std::istringstream(line) >> std::hex >> mapping.start >> dash >> mapping.end >> rights >>
        mapping.offset;
    // A change to a shared mapping would reach the file.
    mapping.is_code = rights.ends_with("xp");
    mapping.path = line.substr(path);
  }
  return mappings;
}

bool Breakpoints::is_part_of_driver(const Mapping& mapping) const {
  const std::string name = std::filesystem::path(mapping.path).filename();
  return mapping.is_code && !mapping.path.starts_with(scratch_) &&
         std::ranges::none_of(kNotOfTheDriver,
                              [&](const char* prefix) { return name.starts_with(prefix); });
}

void Breakpoints::watch_loader() {
  for (const Mapping& mapping : mapped_files()) {
    const std::optional<ElfFile> file =
        mapping.is_code ? ElfFile::open(mapping.path) : std::nullopt;
    const std::optional<uint64_t> page =
        file ? file->address_of_page(mapping.offset) : std::nullopt;
    if (!page) continue;
    file->for_each_function_name([&](uint64_t address, std::string_view name) {
      if (name == kLoaderHook) loader_hook_ = mapping.start - *page + address;
    });
  }
  if (loader_hook_ == 0) {
    mailbox_.obstacle.set("the dynamic loader does not tell debuggers what it loads");
  } else if (!write_code_byte(process_, loader_hook_, kBreakpoint)) {
    mailbox_.obstacle.set("the system forbids breakpoints in another process");
  }
}

void Breakpoints::follow_loader() {
  const std::vector<Mapping> mappings = mapped_files();
  std::erase_if(seen_, [&](const Seen& seen) {
    return std::ranges::none_of(mappings, [&](const Mapping& mapping) {
      // A file that was replaced on disk has " (deleted)" after its name.
      return mapping.start <= seen.mapping.start && seen.mapping.start < mapping.end &&
             mapping.path.starts_with(seen.mapping.path);
    });
  });
  for (const Mapping& mapping : mappings) {
    const auto holds_it = [&](const Seen& seen) {
      return mapping.start == seen.mapping.start ||
             (seen.library && mapping.start <= seen.library->last_block() &&
              seen.library->first_block() < mapping.end);
    };
    if (is_part_of_driver(mapping) && std::ranges::none_of(seen_, holds_it)) take_in(mapping);
  }
}

void Breakpoints::take_in(const Mapping& mapping) try {
  Seen& seen = seen_.emplace_back(Seen{mapping});
  const std::optional<ElfFile> file = ElfFile::open(mapping.path);
  const std::optional<uint64_t> page = file ? file->address_of_page(mapping.offset) : std::nullopt;
  if (!page) return;
  BlockList list = blocks_of(*file, mailbox_.cache.get());
  if (!list.was_cached) ++mailbox_.sweeps;
  if (list.starts.blocks.empty()) return;
  seen.library.emplace(mapping.path, mapping.start - *page, std::move(list), mailbox_.map.get());
  seen.library->set_breakpoints(process_);
  ++mailbox_.libraries;
} catch (const std::system_error& error) {
  mailbox_.obstacle.set(error.what());
}

bool Breakpoints::absorb_trap(int thread) {
  const std::optional<uint64_t> address = breakpoint_under(thread);
  if (!address) return false;
  if (*address == loader_hook_) {
    // A process that the worker has forked has the breakpoints too, but loads for itself.
    std::error_code ended;
    if (std::filesystem::exists(proc_folder(process_) / "task" / std::to_string(thread), ended))
      follow_loader();
    return_at_once(thread);
    return true;
  }
  for (Seen& seen : seen_) {
    const std::optional<LoadedLibrary::Hit> hit =
        seen.library ? seen.library->hit(*address) : std::nullopt;
    if (!hit) continue;
    ++mailbox_.traps;
    if (hit->is_new) ++mailbox_.new_blocks;
    continue_at(thread, *address);
    write_code_byte(thread, *address, hit->replaced_byte);
    return true;
  }
  return false;
}

}  // namespace clhunt::runner::coverage
