#include "runner/link/link.hpp"

#include <fmt/core.h>

#include <cstring>

#include "process/channel.hpp"
#include "runner/driver_messages.hpp"
#include "runner/local_sandbox.hpp"
#include "testcase/input_error.hpp"
#include "testcase/words.hpp"

namespace clhunt::runner::link {
namespace {

constexpr Seconds kListeningSlice{0.05};
constexpr Seconds kTimeToHangUp{3};
constexpr size_t kLongestGreeting = 1024;
// A report holds no more of the buffers than its order did, or one piece, and a worker's output.
constexpr size_t kRoomBeyondTheOrder = 4 * protocol::kPieceBytes;
constexpr size_t kLongestFarMessage = 4096;

process::Command serve_command(const std::string& command) {
  return {"/bin/sh",
          {"-c", fmt::format("exec <&{0} >&{0} {0}>&-; {1} clhunt serve",
                             process::kChannelDescriptor, command)}};
}

}  // namespace

Link::Link(std::string command, const Limits& limits)
    : command_(std::move(command)), child_(serve_command(command_)) {
  const auto greeting = parse_message<Greeting>(next_message(kLongestGreeting, limits));
  if (!greeting) lose("what answers is not `clhunt serve`");
  if (greeting->version != kLinkVersion) {
    lose(
        fmt::format("the far side speaks version {} of the link, and this side {}; install the "
                    "same clhunt on both",
                    greeting->version, kLinkVersion));
  }
  boot_ = printable(greeting->boot, kLongestGreeting);
  heartbeat_ = std::jthread([this](const std::stop_token& stop) { keep_alive(stop); });
}

// The far side ends its sandbox when its input does.
Link::~Link() {
  heartbeat_ = {};
  child_.hang_up();
  process::Stopwatch waited;
  while (!child_.status() && waited.elapsed() < kTimeToHangUp) child_.receive(kListeningSlice);
}

bool Link::is_usable() {
  const std::scoped_lock lock(mutex_);
  return !is_broken_ && !child_.status();
}

Report Link::exchange(const Order& order, const Limits& limits) {
  const std::string bytes = message_bytes(order);
  const std::scoped_lock lock(mutex_);
  if (is_broken_.exchange(true)) lose("it has ended");
  child_.send(bytes);
  while (true) {
    auto report = parse_message<Report>(next_message(bytes.size() + kRoomBeyondTheOrder, limits));
    if (!report) lose("the far side sent a damaged message");
    if (std::holds_alternative<StillHere>(*report)) continue;
    is_broken_ = false;
    const auto* refused = std::get_if<Refused>(&*report);
    if (refused == nullptr) return std::move(*report);
    const std::string message =
        "on the far side of --via: " + printable(refused->message, kLongestFarMessage);
    if (refused->is_input_error) throw InputError(message);
    throw MachineFault(message);
  }
}

std::string Link::next_message(size_t longest, const Limits& limits) {
  process::Stopwatch silence;
  for (size_t heard = 0;;) {
    if (limits.should_stop()) throw Interrupted();
    if (!boot_.empty()) beat_if_due();
    std::optional<std::string> message = child_.receive(kListeningSlice);
    hear_errors();
    if (message && message->size() <= longest) return std::move(*message);

    const std::string_view begun = message ? *message : child_.unread();
    uint32_t length = 0;
    if (begun.size() >= sizeof length) std::memcpy(&length, begun.data(), sizeof length);
    if (message || length > longest) {
      lose("the far side wrote what is no message of clhunt's: " +
           testcase::excerpt(printable(begun.substr(0, kLongestGreeting), kLongestGreeting)));
    }
    if (child_.status()) lose(last_error_.empty() ? "the command has ended" : last_error_);
    if (std::exchange(heard, begun.size()) != begun.size()) silence = process::Stopwatch();
    if (silence.elapsed() > kLongestSilence) {
      lose(fmt::format("no answer for {:g}s{}", kLongestSilence.count(),
                       boot_.empty() ? "; the command cannot ask for a password here" : ""));
    }
  }
}

void Link::beat_if_due() {
  const auto now = std::chrono::steady_clock::now();
  if (now - last_beat_ < kHeartbeat) return;
  last_beat_ = now;
  child_.send(message_bytes(Order(StillHere{})));
}

void Link::hear_errors() {
  const std::string errors = child_.take_stderr();
  for (std::string_view rest = errors; !rest.empty();) {
    const std::string line = printable(testcase::take_line(rest), kLongestFarMessage);
    if (line.starts_with(kWarningPrefix)) {
      warn_once("on the far side of --via, " + line.substr(kWarningPrefix.size()));
    } else if (!line.empty()) {
      last_error_ = line;
    }
  }
}

void Link::lose(const std::string& cause) {
  is_broken_ = true;
  throw LinkLost(fmt::format("no link to `{} clhunt serve`: {}", command_, cause));
}

// Between orders, the far side sends nothing but its own signs of life.
void Link::keep_alive(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  while (!never.wait_for(lock, stop, kHeartbeat, [&] { return stop.stop_requested(); })) {
    if (is_broken_) return;
    beat_if_due();
    while (!is_broken_) {
      const std::optional<std::string> message = child_.receive({});
      if (!message) break;
      is_broken_ = *message != message_bytes(Report(StillHere{}));
    }
    if (child_.unread().size() > kLongestGreeting) is_broken_ = true;
  }
}

}  // namespace clhunt::runner::link
