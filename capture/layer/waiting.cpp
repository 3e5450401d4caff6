#include "capture/layer/waiting.hpp"

#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <list>
#include <thread>

#include "capture/layer/flight.hpp"

namespace clhunt::capture::layer {
namespace {

using std::chrono::microseconds;
using namespace std::chrono_literals;
using Flights = std::list<std::unique_ptr<Flight>>;

constexpr microseconds kPatience = 3s;
constexpr microseconds kLongestPause = 1ms;

struct Watcher {
  std::atomic<int> unset_user_events = 0;
  std::atomic<int> running_callbacks = 0;
  // While either may be what the device waits for. It halves each time that it was in vain.
  std::atomic<microseconds> patience_in_doubt = microseconds(200ms);
  std::atomic<size_t> flight_count = 0;
  std::atomic<bool> needs_flush = false;
  std::atomic<bool> is_exiting = false;

  std::mutex mutex;  // for the next three
  std::condition_variable wakes;
  bool is_started = false;
  Flights arrivals;

  std::timed_mutex sweeping;  // for the last
  std::map<cl_command_queue, Flights> by_queue;

  bool is_in_doubt() const { return unset_user_events > 0 || running_callbacks > 0; }
};

Watcher* watcher = new Watcher;
thread_local bool is_in_callback = false;
thread_local bool is_sweeping = false;

// True if a gate has opened.
bool sweep_queue(Flights& flights, bool waits_for_outputs) {
  bool has_opened = false;
  for (auto at = flights.begin(); at != flights.end();) {
    Flight& flight = **at;
    const bool was_gated = flight.is_gated();
    bool is_done = flight.advance();
    if (!is_done && waits_for_outputs && flight.lacks_only_outputs())
      is_done = await([&] { return flight.advance(); });
    has_opened |= was_gated && !flight.is_gated();
    if (!is_done && flight.queue().in_order) break;
    at = is_done ? flights.erase(at) : std::next(at);
    if (is_done) --watcher->flight_count;
  }
  return has_opened;
}

void take_arrivals() {
  const std::scoped_lock lock(watcher->mutex);
  while (!watcher->arrivals.empty()) {
    Flights& flights = watcher->by_queue[watcher->arrivals.front()->queue().handle];
    flights.splice(flights.end(), watcher->arrivals, watcher->arrivals.begin());
  }
}

// Some drivers start a command whose wait has ended only at the next flush.
void sweep_queues(bool is_watcher) {
  take_arrivals();
  bool needs_flush = watcher->needs_flush.exchange(false);
  do {
    for (const auto& [handle, flights] : watcher->by_queue) {
      if (needs_flush && !flights.empty()) flush(flights.front()->queue());
    }
    needs_flush = false;
    for (auto& [handle, flights] : watcher->by_queue)
      needs_flush |= sweep_queue(flights, !is_watcher);
  } while (needs_flush);
  std::erase_if(watcher->by_queue, [](const auto& entry) { return entry.second.empty(); });
}

void sweep(bool is_watcher) {
  if (is_sweeping || is_in_callback) return;
  const std::unique_lock lock(watcher->sweeping, is_watcher ? 0s : patience());
  if (!lock || (is_watcher && watcher->is_exiting)) return;
  is_sweeping = true;
  guarded([=] { sweep_queues(is_watcher); });
  is_sweeping = false;
}

void watch() {
  while (!watcher->is_exiting) {
    std::unique_lock lock(watcher->mutex);
    watcher->wakes.wait(lock, [] { return watcher->flight_count > 0; });
    lock.unlock();
    sweep(true);
    std::this_thread::sleep_for(kLongestPause / 4);
  }
}

// The watcher must be out of the driver before that is torn down, and leave no gate shut.
void stop_watcher() {
  watcher->is_exiting = true;
  if (is_sweeping || watcher->flight_count == 0) return;
  settle();
  const std::unique_lock lock(watcher->sweeping, kPatience);
  if (!lock) return;
  guarded(take_arrivals);
  for (const auto& [handle, flights] : watcher->by_queue) {
    for (const std::unique_ptr<Flight>& flight : flights) flight->open_gate();
  }
}

struct EventCallback {
  void(CL_CALLBACK* notify)(cl_event, cl_int, void*);
  void* data;
};

// A callback holds up a thread of the driver, and may wait for a lock that the program holds.
void CL_CALLBACK run_callback(cl_event event, cl_int status, void* own) {
  const EventCallback callback = *static_cast<EventCallback*>(own);
  delete static_cast<EventCallback*>(own);
  const bool was_in_callback = std::exchange(is_in_callback, true);
  ++watcher->running_callbacks;
  callback.notify(event, status, callback.data);
  --watcher->running_callbacks;
  is_in_callback = was_in_callback;
}

template <auto Entry>
void hook_wait(cl_icd_dispatch& table) {
  table.*Entry = [](auto... arguments) {
    const cl_int code = (next.*Entry)(arguments...);
    settle();
    return code;
  };
}

}  // namespace

microseconds patience() {
  if (is_in_callback) return 0s;
  return watcher->is_in_doubt() ? watcher->patience_in_doubt.load() : kPatience;
}

bool await(const std::function<bool()>& is_done) {
  const auto start = std::chrono::steady_clock::now();
  while (!is_done()) {
    // Most likely it stands behind the launch that is waiting already.
    if (watcher->is_in_doubt() && watcher->flight_count > 0 && !is_sweeping) return false;
    const auto waited = duration_cast<microseconds>(std::chrono::steady_clock::now() - start);
    if (waited >= patience()) {
      if (watcher->is_in_doubt() && !is_in_callback)
        watcher->patience_in_doubt = std::max(patience() / 2, kLongestPause);
      return false;
    }
    std::this_thread::sleep_for(std::clamp(waited / 16, 1us, kLongestPause));
  }
  return true;
}

void flush(const Queue& queue) {
  const bool may_wait_for_ever =
      watcher->unset_user_events > 0 || watcher->flight_count > 0 || is_in_callback;
  if (!queue.flush_runs_commands || !may_wait_for_ever) next.clFlush(queue.handle);
}

bool start_watcher() {
  const std::scoped_lock lock(watcher->mutex);
  if (watcher->is_started || watcher->is_exiting) return !watcher->is_exiting;
  // It inherits a full mask, so that the program's signals go to the program's threads.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  guarded([] {
    std::thread(watch).detach();
    watcher->is_started = true;
    std::atexit(stop_watcher);
  });
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return watcher->is_started;
}

void hand_to_watcher(std::unique_ptr<Flight> flight) {
  flight->retain_queue();
  const Queue queue = flight->queue();
  start_watcher();
  {
    const std::scoped_lock lock(watcher->mutex);
    watcher->arrivals.push_back(std::move(flight));
    ++watcher->flight_count;
  }
  watcher->wakes.notify_one();
  flush(queue);
}

void settle() noexcept {
  if (watcher->flight_count > 0) sweep(false);
}

void forget_watcher() { watcher = new Watcher; }

void hook_events(cl_icd_dispatch& table) {
  table.clCreateUserEvent = [](cl_context context, cl_int* error) {
    cl_event made = next.clCreateUserEvent(context, error);
    if (made != nullptr) ++watcher->unset_user_events;
    return made;
  };
  table.clSetUserEventStatus = [](cl_event event, cl_int status) {
    if (status < 0) has_cancelled_commands = true;
    const cl_int code = next.clSetUserEventStatus(event, status);
    if (code == CL_SUCCESS) --watcher->unset_user_events;
    watcher->needs_flush = true;
    settle();
    return code;
  };
  table.clSetEventCallback = [](cl_event event, cl_int status,
                                decltype(EventCallback::notify) notify, void* data) {
    auto* own = notify != nullptr ? new (std::nothrow) EventCallback{notify, data} : nullptr;
    if (own == nullptr) return next.clSetEventCallback(event, status, notify, data);
    const cl_int code = next.clSetEventCallback(event, status, run_callback, own);
    if (code != CL_SUCCESS) delete own;
    return code;
  };
  hook_wait<&cl_icd_dispatch::clFinish>(table);
  hook_wait<&cl_icd_dispatch::clWaitForEvents>(table);
  hook_wait<&cl_icd_dispatch::clGetEventInfo>(table);
  hook_wait<&cl_icd_dispatch::clEnqueueReadBuffer>(table);
  hook_wait<&cl_icd_dispatch::clEnqueueReadBufferRect>(table);
  hook_wait<&cl_icd_dispatch::clEnqueueReadImage>(table);
}

}  // namespace clhunt::capture::layer
