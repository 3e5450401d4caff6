#include "runner/classify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "runner/driver_messages.hpp"
#include "runner/error_codes.hpp"
#include "runner/frames.hpp"
#include "runner/signature.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::runner {
namespace {

constexpr size_t kLongestLog = 16384;

std::string signal_name(int signal) {
  const char* name = ::sigabbrev_np(signal);
  return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", signal);
}

std::vector<std::string> describe_all(const std::vector<protocol::Frame>& frames) {
  std::vector<std::string> described(frames.size());
  std::ranges::transform(frames, described.begin(), describe);
  return described;
}

// The first fault is the cause, and any later one its handler's work. But CPU drivers step over
// a kernel's division by zero, so that one only counts if the process died of it.
const protocol::Fault* first_real_fault(const Died& died) {
  const auto found = std::ranges::find_if(died.faults, [&](const protocol::Fault& fault) {
    const bool in_kernel = !fault.frames.empty() && fault.frames.front().module.empty();
    return fault.signal != SIGFPE || !in_kernel || died.status.signal == SIGFPE;
  });
  return found == died.faults.end() ? nullptr : &*found;
}

void diagnose_death(Result& result, const Died& died, std::string_view output) {
  const protocol::Fault* fault = first_real_fault(died);
  const int signal = fault != nullptr ? fault->signal : died.status.signal;
  if (signal == SIGKILL) {
    blame_driver(result, Outcome::OutOfMemory,
                 "killed from outside, as the kernel does when memory runs out", "killed");
    return;
  }
  std::string message = fatal_message(output);
  // Before a deliberate end, the last line usually says why.
  if (message.empty() && (signal == SIGABRT || signal == 0)) message = last_line(output);
  std::vector<std::string> places;
  if (fault != nullptr) {
    result.frames = describe_all(fault->frames);
    result.site = site_of(fault->frames);
    places = blamed_places(fault->frames);
  }
  if (signal != 0) result.signal = signal_name(signal);

  std::string title =
      signal != 0 ? result.signal : fmt::format("exit with status {}", died.status.code);
  const std::string cause =
      fmt::format("{}|{}|{}", title, fmt::join(places, "|"), without_details(message));
  if (!places.empty()) title += " in " + places.front();
  if (!message.empty()) title += ": " + message;
  blame_driver(result, Outcome::Crash, title, cause);
  result.signature_tells_cause =
      !message.empty() || (!places.empty() && places.front() != kKernelCode);
  if (result.site == Site::KernelCode) return;
  const std::string name = add_lacking_name(result, output);
  if (message.empty() && !name.empty()) result.title += ": the driver lacks " + name;
}

// A sampled stack differs from run to run, so only the kind of place enters the signature.
void diagnose_hang(Result& result, const Hung& hung) {
  const std::vector<protocol::Frame>& frames = hung.snapshot.frames;
  result.site = hung.snapshot.running ? site_of(frames) : Site::Waiting;
  const std::string_view state = result.site == Site::Waiting      ? "every thread waits"
                                 : result.site == Site::KernelCode ? "spinning in kernel code"
                                                                   : "busy in the driver";
  result.frames = describe_all(frames);
  blame_driver(result, Outcome::Hang,
               fmt::format("{} not done after {:g}s, {}", name_of(result.phase),
                           std::round(hung.limit.count() * 100) / 100, state),
               fmt::format("{}|{}", name_of(result.phase), state));
}

void diagnose_excess(Result& result, const Exceeded& exceeded) {
  const size_t mebibytes = exceeded.limit >> 20;
  switch (exceeded.what) {
    case Excess::Memory:
      return blame_driver(result, Outcome::OutOfMemory,
                          fmt::format("more than {} MiB of memory in use", mebibytes),
                          name_of(result.phase));
    case Excess::Processes:
      return blame_driver(result, Outcome::OutOfMemory,
                          fmt::format("more than {} processes started", exceeded.limit),
                          "processes");
    case Excess::Output:
      return blame_driver(result, Outcome::Hang,
                          fmt::format("more than {} MiB of output written", mebibytes), "output");
  }
}

void diagnose_call(Result& result, const protocol::CallFailed& failed, std::string_view output) {
  const bool rejected = failed.blame == protocol::Blame::Source;
  std::string message = fatal_message(output);
  if (message.empty()) message = first_error(failed.detail);
  if (message.empty() && rejected) message = first_error(output);
  std::string title = printable(failed.call, kLongestLog);
  if (failed.code != 0) title += " gave " + error_name(failed.code);
  const std::string cause = (rejected ? "" : title) + without_details(message);
  if (!message.empty())
    title = (rejected ? "" : title + ": ") + with_sequel(message, failed.detail);

  if (failed.blame == protocol::Blame::DeviceLimit || failed.blame == protocol::Blame::Case) {
    result.outcome =
        failed.blame == protocol::Blame::Case ? Outcome::Invalid : Outcome::Unsupported;
    result.title = title;
  } else if (failed.blame == protocol::Blame::WrongData ||
             failed.blame == protocol::Blame::StrayWrite) {
    blame_driver(
        result,
        failed.blame == protocol::Blame::WrongData ? Outcome::WrongResult : Outcome::MemoryError,
        title, cause);
  } else {
    blame_driver(result, rejected ? Outcome::BuildError : Outcome::ApiError, title, cause);
    result.signature_tells_cause = !message.empty();
    add_lacking_name(result, failed.detail + '\n' + std::string(output));
  }
}

}  // namespace

Result classify(const Ending& ending) {
  Result result{.phase = ending.phase};
  std::string log = ending.err;
  if (const auto* died = std::get_if<Died>(&ending.how)) {
    log = ending.out + log;
    diagnose_death(result, *died, fatal_message(log).empty() ? ending.err : log);
  } else if (const auto* hung = std::get_if<Hung>(&ending.how)) {
    diagnose_hang(result, *hung);
  } else if (const auto* exceeded = std::get_if<Exceeded>(&ending.how)) {
    diagnose_excess(result, *exceeded);
  } else if (const auto* failed = std::get_if<protocol::CallFailed>(&ending.how)) {
    diagnose_call(result, *failed, ending.err);
    log = failed->detail + log;
  }
  result.log = printable(log, kLongestLog);
  return result;
}

void blame_driver(Result& result, Outcome outcome, std::string title, std::string_view cause) {
  result.outcome = outcome;
  result.title = std::move(title);
  result.signature =
      fmt::format("{}-{:012x}", name_of(outcome), testcase::stable_hash(cause) >> 16);
}

void excuse_driver(Result& result, Outcome outcome, std::string title) {
  result = {.outcome = outcome,
            .phase = result.phase,
            .title = std::move(title),
            .log = std::move(result.log),
            .printed = std::move(result.printed),
            .cpu_seconds = result.cpu_seconds,
            .fresh_worker = result.fresh_worker};
}

}  // namespace clhunt::runner
