#include <unistd.h>

#include "capture/layer/flight.hpp"
#include "capture/layer/scout.hpp"
#include "capture/layer/waiting.hpp"

namespace clhunt::capture::layer {
namespace {

struct Sizes {
  cl_uint dimensions;
  const size_t* offset;
  const size_t* global;
  const size_t* local;

  std::vector<size_t> list(const size_t* sizes) const {
    return sizes != nullptr ? std::vector(sizes, sizes + dimensions) : std::vector<size_t>();
  }
  // The driver refuses any other, or does nothing.
  bool is_launch() const {
    return dimensions >= 1 && dimensions <= 3 && global != nullptr &&
           std::count(global, global + dimensions, 0) == 0;
  }
};

std::shared_ptr<protocol::Plan> plan_for(const Kernel& kernel, cl_device_id device) {
  Program& program = *kernel.program;
  const auto key = locked([&] {
    const auto built = program.by_device.find(device);
    return std::pair(built != program.by_device.end() ? built->second : program.latest,
                     kernel.name);
  });
  if (auto known = locked([&] { return program.plans[key]; })) return known;
  const auto plan = std::make_shared<protocol::Plan>(ask<protocol::Plan>(
      protocol::AskPlan{key.first, kernel.name, static_cast<uint32_t>(kernel.settings.size())}));
  return locked([&] { return program.plans[key] = plan; });
}

// What the layer does around one forwarded launch.
class LaunchCall {
 public:
  explicit LaunchCall(cl_command_queue queue) : queue_{queue} {}

  WaitList before(cl_kernel handle, const Sizes& sizes, WaitList waits) {
    kernel_ = locked([&] { return objects().kernels.find(handle); });
    auto* const device = queue_info<cl_device_id>(CL_QUEUE_DEVICE);
    if (!kernel_ || device == nullptr) return waits;
    plan_ = plan_for(*kernel_, device);
    if (plan_->kernel == protocol::KernelId::None || !sizes.is_launch() ||
        (waits.count == 0) != (waits.events == nullptr))
      return waits;

    const KnownDevice known = known_device(device);
    queue_ = {queue_.handle, queue_info<cl_context>(CL_QUEUE_CONTEXT),
              (queue_info<cl_command_queue_properties>(CL_QUEUE_PROPERTIES) &
               CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
              known.flush_runs_commands};
    protocol::Launch launch{.kernel = plan_->kernel,
                            .device = known.id,
                            .global = sizes.list(sizes.global),
                            .local = sizes.list(sizes.local),
                            .offset = sizes.list(sizes.offset),
                            .reaches_svm = kernel_->reaches_svm};
    std::vector<Region> regions = locked([&] { return find_regions(*kernel_, *plan_, launch); });
    if (!plan_->copies_memory) regions.clear();
    flight_ = std::make_unique<Flight>(queue_, std::move(launch), std::move(regions));
    turn_ = std::unique_lock(turn_of(queue_.handle), patience());
    return flight_->prepare(waits);
  }

  bool needs_event() const { return flight_ != nullptr; }

  // `is_programs` if the event goes to the program too.
  void after(cl_int code, cl_event event, bool is_programs) {
    if (plan_) note_writes();
    if (!flight_) return;
    const bool has_event = code == CL_SUCCESS && event != nullptr;
    if (has_event && is_programs) next.clRetainEvent(event);
    guarded([&] { flight_->forwarded(code, Owned<cl_event>(has_event ? event : nullptr)); });
    if (!flight_->is_gated()) {
      flush(queue_);
      if (turn_) turn_.unlock();
      if (await([this] { return flight_->advance(); })) return flight_.reset();
    }
    hand_to_watcher(std::move(flight_));
  }

 private:
  // No other thread's launch may come between the copy of the inputs and the kernel.
  static std::recursive_timed_mutex& turn_of(cl_command_queue queue) {
    static auto* const turns = new std::map<cl_command_queue, std::recursive_timed_mutex>;
    return *locked([&] { return &(*turns)[queue]; });
  }

  template <typename Value>
  Value queue_info(cl_command_queue_info name) const {
    return query<Value>(next.clGetCommandQueueInfo, queue_.handle, name);
  }

  void note_writes() {
    const std::scoped_lock lock(objects().mutex);
    for (uint32_t position = 0; position < kernel_->settings.size(); ++position) {
      const std::shared_ptr<Memory> memory = kernel_->settings[position].memory.lock();
      if (memory && std::ranges::count(plan_->never_written, position) == 0)
        memory->storage->note_write(queue_.handle);
    }
  }

  Queue queue_;
  std::shared_ptr<Kernel> kernel_;
  std::shared_ptr<protocol::Plan> plan_;
  std::unique_ptr<Flight> flight_;
  std::unique_lock<std::recursive_timed_mutex> turn_;
};

template <typename Forward>
cl_int launch(cl_command_queue queue, cl_kernel kernel, const Sizes& sizes, WaitList waits,
              cl_event* event, const Forward& forward) {
  if (is_scout()) ::_exit(0);
  settle();
  LaunchCall call(queue);
  record([&] { waits = call.before(kernel, sizes, waits); });
  cl_event own = nullptr;
  cl_event* const wanted = event == nullptr && call.needs_event() ? &own : event;
  const cl_int code = forward(waits, wanted);
  const auto finish = [&] {
    call.after(code, code == CL_SUCCESS && wanted != nullptr ? *wanted : nullptr, event != nullptr);
  };
  guarded(std::cref(finish));
  return code;
}

}  // namespace

void hook_launches(cl_icd_dispatch& table) {
  table.clEnqueueNDRangeKernel = [](cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    cl_uint count, const cl_event* events, cl_event* event) {
    return launch(queue, kernel, {dimensions, offset, global, local}, {count, events}, event,
                  [&](WaitList waits, cl_event* made) {
                    return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                       local, waits.count, waits.events, made);
                  });
  };
  table.clEnqueueTask = [](cl_command_queue queue, cl_kernel kernel, cl_uint count,
                           const cl_event* events, cl_event* event) {
    const size_t one = 1;
    return launch(queue, kernel, {1, nullptr, &one, &one}, {count, events}, event,
                  [&](WaitList waits, cl_event* made) {
                    return next.clEnqueueTask(queue, kernel, waits.count, waits.events, made);
                  });
  };
}

}  // namespace clhunt::capture::layer
