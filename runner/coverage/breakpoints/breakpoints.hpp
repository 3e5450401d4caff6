// The supervisor's half of coverage. Each block of the driver that nobody has reached yet starts
// with a breakpoint. The first thread to meet one stops for the tracer, which notes the block, puts
// the old byte back and lets the thread go on. The driver's signal handlers see none of this, and
// its crash loses nothing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/coverage/breakpoints/loaded_library.hpp"
#include "runner/coverage/breakpoints/mailbox.hpp"

namespace clhunt::runner::coverage {

class Breakpoints {
 public:
  // For a traced process that is stopped after its exec. Null unless its environment names a
  // mailbox. Libraries in `scratch` are compiled kernels, and no part of the driver.
  static std::unique_ptr<Breakpoints> if_asked_for(int process,
                                                   const std::filesystem::path& scratch);
  Breakpoints(int process, const std::filesystem::path& scratch,
              const std::filesystem::path& mailbox);

  // For a thread that is stopped with SIGTRAP. If true, the trap was ours, and the thread is ready
  // to go on without the signal.
  bool absorb_trap(int thread);

 private:
  // One line of /proc/PID/maps.
  struct Mapping {
    uint64_t start = 0;
    uint64_t end = 0;
    uint64_t offset = 0;
    bool is_code = false;
    std::string path;
  };
  struct Seen {
    Mapping mapping;                       // the first of its code
    std::optional<LoadedLibrary> library;  // nothing if it has no blocks that we can find
  };

  std::vector<Mapping> mapped_files() const;
  bool is_part_of_driver(const Mapping& mapping) const;
  void watch_loader();
  void follow_loader();
  void take_in(const Mapping& mapping);

  int process_;
  std::string scratch_;
  SharedFile mailbox_file_;
  Mailbox& mailbox_;
  uint64_t loader_hook_ = 0;
  std::vector<Seen> seen_;
};

}  // namespace clhunt::runner::coverage
