#include "process/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include "process/capped_text.hpp"
#include "process/channel.hpp"
#include "process/descriptor.hpp"
#include "process/spawn.hpp"
#include "process/stopwatch.hpp"

namespace clhunt::process {
namespace {

using Clock = std::chrono::steady_clock;

Seconds seconds_of(timeval time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

struct Ends {
  Descriptor ours;
  Descriptor theirs;
};

Ends owned_ends(int result, std::array<int, 2> numbers) {
  if (result != 0) throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  ::fcntl(numbers[0], F_SETFL, O_NONBLOCK);
  return {Descriptor(numbers[0]), Descriptor(numbers[1])};
}

Ends open_pipe() {
  std::array<int, 2> numbers{};
  const int result = ::pipe2(numbers.data(), O_CLOEXEC);
  return owned_ends(result, numbers);
}

Ends open_channel() {
  std::array<int, 2> numbers{};
  const int result = ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data());
  return owned_ends(result, numbers);
}

// Reads what is there, up to a bound so that a flood cannot hold us. Closes `from` at its end.
template <typename Text>
size_t drain(Descriptor& from, Text& into) {
  std::array<char, 65536> chunk;
  size_t total = 0;
  while (from.is_open() && total < 16 * chunk.size()) {
    const ssize_t count = ::read(from.get(), chunk.data(), chunk.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) break;
    if (count <= 0) {
      from = {};
    } else {
      into.append(std::string_view(chunk.data(), static_cast<size_t>(count)));
      total += static_cast<size_t>(count);
    }
  }
  return total;
}

}  // namespace

struct Child::State {
  int pid = 0;
  Descriptor channel;
  Descriptor out;
  Descriptor err;
  std::string outgoing;
  size_t sent = 0;  // of `outgoing`
  std::string incoming;
  size_t taken = 0;  // of `incoming`
  CappedText out_text;
  CappedText err_text;
  size_t bytes_written = 0;
  std::optional<ExitStatus> status;

  void flush() {
    while (channel.is_open() && sent < outgoing.size()) {
      const ssize_t count =
          ::send(channel.get(), outgoing.data() + sent, outgoing.size() - sent, MSG_NOSIGNAL);
      if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
      if (count < 0) break;
      sent += static_cast<size_t>(count);
    }
    std::string().swap(outgoing);
    sent = 0;
  }

  // The channel goes first: output written before a message is then in hand when it is.
  void exchange() {
    flush();
    drain(channel, incoming);
    bytes_written += drain(out, out_text);
    bytes_written += drain(err, err_text);
  }

  void wait_for_activity(Seconds limit) const {
    // With every pipe closed the exit is imminent; otherwise a grandchild may be holding them.
    const double longest_ms = channel.is_open() || out.is_open() || err.is_open() ? 100 : 1;
    const auto channel_events = static_cast<short>(outgoing.empty() ? POLLIN : POLLIN | POLLOUT);
    std::array<pollfd, 3> watched = {
        {{channel.get(), channel_events, 0}, {out.get(), POLLIN, 0}, {err.get(), POLLIN, 0}}};
    ::poll(watched.data(), watched.size(),
           static_cast<int>(std::clamp(limit.count() * 1000, 1.0, longest_ms)));
  }

  std::optional<std::string> take_message() {
    uint32_t length = 0;
    const size_t begin = taken + sizeof length;
    if (incoming.size() < begin) return std::nullopt;
    std::memcpy(&length, incoming.data() + taken, sizeof length);
    if (incoming.size() - begin < length) return std::nullopt;
    taken = begin + length;
    // The rest moves only once it is the shorter part, so a long queue costs linear time.
    if (2 * taken < incoming.size()) return incoming.substr(begin, length);
    std::string message = std::exchange(incoming, incoming.substr(taken));
    message.resize(std::exchange(taken, 0));
    message.erase(0, begin);
    return message;
  }

  bool has_ended() const {
    siginfo_t info{};
    return ::waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }

  // The group is killed before the leader is reaped, while its id cannot be reused. Boost's
  // wait() would reap it first, and would not give its processor time.
  void end_group() {
    ::kill(-pid, SIGKILL);
    int raw = 0;
    rusage used{};
    while (::wait4(pid, &raw, 0, &used) < 0 && errno == EINTR) continue;
    status = WIFSIGNALED(raw) ? ExitStatus{0, WTERMSIG(raw)} : ExitStatus{WEXITSTATUS(raw), 0};
    status->cpu = seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
    exchange();
  }
};

std::vector<std::string> compiler_heap_environment() {
  if (std::getenv("GLIBC_TUNABLES") != nullptr) return {};
  return {
      "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.trim_threshold=268435456:"
      "glibc.malloc.mmap_threshold=33554432:glibc.malloc.top_pad=16777216:"
      "glibc.malloc.tcache_count=512"};
}

Child::Child(const Command& command) : state_(std::make_unique<State>()) {
  Ends out = open_pipe();
  Ends err = open_pipe();
  Ends channel = open_channel();
  state_->pid = spawn(command, {out.theirs.get(), err.theirs.get(), channel.theirs.get()});
  state_->out = std::move(out.ours);
  state_->err = std::move(err.ours);
  state_->channel = std::move(channel.ours);
}

Child::~Child() { kill(); }

int Child::pid() const { return state_->pid; }

bool Child::send(std::string_view message) {
  if (status() || !state_->channel.is_open()) return false;
  state_->outgoing.append(header_of(message)).append(message);
  state_->flush();
  return true;
}

std::optional<std::string> Child::receive(Seconds limit) {
  Stopwatch stopwatch;
  while (true) {
    state_->exchange();
    const bool ended = status().has_value();
    if (auto message = state_->take_message()) return message;
    const Seconds left = limit - stopwatch.elapsed();
    if (ended || left <= Seconds::zero()) return std::nullopt;
    state_->wait_for_activity(left);
  }
}

std::string_view Child::unread() const {
  return std::string_view(state_->incoming).substr(state_->taken);
}

void Child::hang_up() { ::shutdown(state_->channel.get(), SHUT_WR); }

std::optional<ExitStatus> Child::status() {
  if (!state_->status && state_->has_ended()) state_->end_group();
  return state_->status;
}

void Child::kill() {
  if (!state_->status) state_->end_group();
}

std::string Child::take_stdout() { return state_->out_text.take(); }
std::string Child::take_stderr() { return state_->err_text.take(); }
size_t Child::bytes_written() const { return state_->bytes_written; }

Finished run_to_end(const Command& command, Seconds limit) {
  Child child(command);
  const auto start = Clock::now();
  while (child.receive(limit - (Clock::now() - start))) continue;
  const std::optional<ExitStatus> status = child.status();
  child.kill();
  return {status, child.take_stdout(), child.take_stderr()};
}

std::filesystem::path helper_path(std::string_view name) {
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  return self.parent_path().parent_path() / "libexec" / "clhunt" / name;
}

}  // namespace clhunt::process
