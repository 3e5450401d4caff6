#include "runner/link/serve.hpp"

#include <poll.h>
#include <unistd.h>

#include <cstring>
#include <future>
#include <mutex>

#include "process/channel.hpp"
#include "process/stopwatch.hpp"
#include "runner/link/messages.hpp"
#include "runner/local_sandbox.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::runner::link {
namespace {

constexpr int kPollMilliseconds = 200;
constexpr Seconds kTimeToEndASandbox{10};

class Server {
 public:
  void run(const std::atomic<bool>& stop) {
    say(message_bytes(Greeting{.boot = current_boot()}));
    listen(stop);
    is_ending_ = true;
    // It may be stuck writing to a link that is gone. A supervisor clears up when we die.
    if (busy_.valid() && busy_.wait_for(kTimeToEndASandbox) != std::future_status::ready)
      ::_exit(1);
  }

 private:
  void listen(const std::atomic<bool>& stop) {
    process::Stopwatch silence;
    process::Stopwatch since_beat;
    for (std::array<char, 65536> piece; !stop && silence.elapsed() < kLongestSilence;) {
      pollfd input{STDIN_FILENO, POLLIN, 0};
      if (::poll(&input, 1, kPollMilliseconds) > 0) {
        const ssize_t count = ::read(STDIN_FILENO, piece.data(), piece.size());
        if (count <= 0 && (count == 0 || errno != EINTR)) return;
        incoming_.append(piece.data(), static_cast<size_t>(std::max<ssize_t>(count, 0)));
        silence = process::Stopwatch();
        take_orders();
      }
      if (since_beat.elapsed() < kHeartbeat) continue;
      since_beat = process::Stopwatch();
      pollfd output{STDOUT_FILENO, POLLOUT, 0};
      if (const std::unique_lock lock(writing_, std::try_to_lock);
          lock && ::poll(&output, 1, 0) > 0)
        say(message_bytes(Report(StillHere{})));
    }
  }

  void take_orders() {
    for (uint32_t length = 0; incoming_.size() >= sizeof length;) {
      std::memcpy(&length, incoming_.data(), sizeof length);
      if (incoming_.size() - sizeof length < length) return;
      auto order = parse_message<Order>(std::string_view(incoming_).substr(sizeof length, length));
      if (!order) throw InputError("`clhunt serve` got a damaged message; --via starts it");
      incoming_.erase(0, sizeof length + length);
      if (std::holds_alternative<StillHere>(*order)) continue;
      if (busy_.valid()) busy_.get();
      busy_ = std::async(std::launch::async, [this, order = std::move(*order)] {
        const std::string report = message_bytes(carry_out(order));
        const std::scoped_lock lock(writing_);
        if (!is_ending_) say(report);
      });
    }
  }

  // A failure means that the link is gone, which the input will show too.
  static void say(std::string_view message) {
    const std::string bytes = process::header_of(message).append(message);
    std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    std::fflush(stdout);
  }

  Report carry_out(const Order& order) try {
    return std::visit([this](const auto& each) { return Report(answer(each)); }, order);
  } catch (const InputError& error) {
    return Refused{error.what(), true};
  } catch (const std::exception& error) {
    return Refused{error.what()};
  }

  static StillHere answer(const StillHere& order) { return order; }

  static Found answer(const Search& order) {
    Inventory inventory = find_local_targets(order.request, order.wanted);
    Found found{.problems = std::move(inventory.problems)};
    for (const Target& target : inventory.targets)
      found.targets.push_back(
          {target.backend, target.device, target.driver, target.version, target.selector});
    return found;
  }

  Started answer(const Start& order) {
    sandbox_.reset();
    if (order.prisoner) sandbox_.emplace(*order.prisoner);
    return {};
  }

  Stepped answer(const Step& order) {
    const Limits limits{
        .timeout = order.timeout,
        .memory_bytes = static_cast<size_t>(std::min<uint64_t>(order.memory_bytes, SIZE_MAX)),
        .stop = &is_ending_};
    LocalSandbox& sandbox = sandbox_.value();
    Ending ending = order.request ? sandbox.request(*order.request, order.phase, limits)
                                  : sandbox.await_ending(order.phase, limits);
    return {std::move(ending), sandbox.cpu_used(), sandbox.resident_bytes(), sandbox.is_running()};
  }

  std::string incoming_;
  std::atomic<bool> is_ending_ = false;
  std::mutex writing_;
  std::optional<LocalSandbox> sandbox_;
  std::future<void> busy_;  // with the last order
};

}  // namespace

void serve(const std::atomic<bool>& stop) { Server().run(stop); }

}  // namespace clhunt::runner::link
