// Child processes: start one, exchange messages with it, and be sure that it ends.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clhunt::process {

using Seconds = std::chrono::duration<double>;

struct Command {
  std::filesystem::path program;  // looked up in PATH if it has no slash
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  // "K=V" sets and "K" unsets, on top of ours
  std::filesystem::path folder;          // the working folder; ours if empty
};

// A compiler frees most of its heap after each kernel. This environment keeps it, which saves the
// page faults. It is empty if the user has set the allocator up.
std::vector<std::string> compiler_heap_environment();

struct ExitStatus {
  int code = 0;
  int signal = 0;  // nonzero if a signal ended it
  Seconds cpu{0};  // with that of the descendants that it waited for
  bool succeeded() const { return code == 0 && signal == 0; }
};

// The child leads its own process group, so Ctrl-C does not reach it. It is killed with its group
// by the destructor, and by the kernel if clhunt dies.
class Child {
 public:
  // Throws std::runtime_error if the program cannot be started.
  explicit Child(const Command& command);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  int pid() const;

  // False if the child no longer listens. The other end is in process/channel.hpp.
  bool send(std::string_view message);
  // The next message. Nothing once `limit` has passed or the child has ended; status() tells which.
  std::optional<std::string> receive(Seconds limit);
  // The start of a message that is not whole yet, with its length in front.
  std::string_view unread() const;
  // The child then sees the end of the channel.
  void hang_up();
  // Set once the child has ended.
  std::optional<ExitStatus> status();
  void kill();

  // What the child has written since the last call. Of a flood, the start and the end are kept.
  std::string take_stdout();
  std::string take_stderr();
  size_t bytes_written() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct Finished {
  std::optional<ExitStatus> status;  // nothing if it was killed at the limit
  std::string out;
  std::string err;
};

Finished run_to_end(const Command& command, Seconds limit);

// Where the helper program `name` (clhunt-worker, say) lies beside the running one.
std::filesystem::path helper_path(std::string_view name);

}  // namespace clhunt::process
