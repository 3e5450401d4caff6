// Runs tests in a warm worker that has the driver loaded.
#include <algorithm>

#include <utility>

#include "corpus/api/model.hpp"
#include "corpus/api/text.hpp"
#include "corpus/signature.hpp"
#include "runner/backend.hpp"
#include "runner/comparison.hpp"
#include "runner/diagnosis.hpp"
#include "runner/host_api.hpp"
#include "runner/last_words.hpp"
#include "runner/worker_start.hpp"

namespace clhunt::runner {
namespace {

// Drivers leak memory and scratch files, so a worker is replaced after this much work.
constexpr size_t kRequestsPerWorker = 1000;
constexpr size_t kLongestPrintedText = 16384;
constexpr Seconds kLeastInitTimeout{30};

// Two seconds by default, and less under the short limits of a first look or a reduction.
uint32_t callback_patience_ms(const Limits& limits) {
  return static_cast<uint32_t>(
      std::clamp(2000 * (limits.timeout / Limits().timeout), 250.0, 60'000.0));
}

struct ToArgumentData {
  protocol::ArgumentData operator()(const ValueArg& value) const {
    return protocol::ValueData{to_bytes(value.data)};
  }
  protocol::ArgumentData operator()(const BufferArg& buffer) const {
    return protocol::BufferData{to_bytes(buffer.data)};
  }
  protocol::ArgumentData operator()(const LocalArg& local) const {
    return protocol::LocalData{local.count * local.type.byte_size()};
  }
  protocol::ArgumentData operator()(const ImageArg& image) const {
    return protocol::ImageData{image.kind, image.format, image.size, to_bytes(image.data)};
  }
  protocol::ArgumentData operator()(const SamplerArg& sampler) const { return sampler; }
};

class DriverBackend final : public Backend {
 public:
  DriverBackend(DriverDevice device, std::vector<std::string> environment)
      : device_(std::move(device)), environment_(std::move(environment)) {}

  Result build(const Case& program, const Limits& limits) override {
    if (Result opened = have_worker(limits, /*checks_heap=*/false); opened.outcome != Outcome::Pass)
      return opened;
    build_words_.clear();
    const Ending ending =
        ask(protocol::Build{program.source, program.options, program.route}, Phase::Build, limits);
    build_words_ = ending.err;
    holds_program_ = std::holds_alternative<protocol::Done>(ending.how);
    return conclude(ending);
  }

  bool holds_program() const override { return holds_program_; }

  Result launch(const Case& test, const std::string& kernel, const Limits& limits) override {
    const std::vector<corpus::Binding> bindings = corpus::bind_arguments(test);
    protocol::RunKernel request{kernel, test.launch, {}, limits.guard_zones};
    for (const corpus::Binding& binding : bindings) {
      request.arguments.push_back(
          std::visit(ToArgumentData{}, test.arguments[binding.argument].value));
    }
    const Ending ending = ask(request, Phase::Launch, limits);
    Result result = conclude(ending);
    if (result.outcome == Outcome::Crash && !ending.enqueued) result.site = Site::Compiler;
    result.printed = printable(ending.out, kLongestPrintedText);
    if (const auto* done = std::get_if<protocol::Done>(&ending.how)) {
      compare_output(test, bindings, done->memory, ending.out, result);
    }
    // After a stray write or a failed call, the driver's state is not to be trusted.
    if (result.outcome == Outcome::MemoryError ||
        std::holds_alternative<protocol::CallFailed>(ending.how))
      retire();
    return result;
  }

  Result release(const Limits& limits) override {
    holds_program_ = false;
    return conclude(ask(protocol::ReleaseProgram{}, Phase::Release, limits));
  }

  Result run_api(const Case& test, const Limits& limits) override {
    if (Result opened = have_worker(limits, limits.guard_zones); opened.outcome != Outcome::Pass)
      return opened;
    const bool fresh = requests_ == 1;
    build_words_.clear();
    const Ending ending = ask(protocol::RunApi{api::with_completions(api::parse_program(test)),
                                               limits.guard_zones, callback_patience_ms(limits)},
                              Phase::Launch, limits);
    Result result = conclude(ending);
    loosen_signature(result, ending);
    result.fresh_worker = fresh;
    if (result.outcome != Outcome::Pass) retire();
    return result;
  }

  bool is_fresh() const override { return !worker_; }

  void retire() override {
    worker_.reset();
    holds_program_ = false;
  }

 private:
  bool is_worn_out(const Limits& limits) {
    if (!worker_->is_running()) return true;
    return !limits.keeps_worker &&
           (requests_ >= kRequestsPerWorker || worker_->resident_bytes() > limits.memory_bytes / 3);
  }

  // The debugging allocator would slow a compiler down, so only host-API cases run under it.
  Result have_worker(const Limits& limits, bool checks_heap) {
    if (worker_ && (checks_heap != checks_heap_ || is_worn_out(limits))) retire();
    checks_heap_ = checks_heap;
    return worker_ ? Result() : open(limits);
  }

  Result open(Limits limits) {
    std::vector<std::string> variables =
        checks_heap_ ? heap_checking_environment() : process::compiler_heap_environment();
    variables.insert(variables.end(), environment_.begin(), environment_.end());
    worker_ = start_worker(device_.library, variables);
    requests_ = 0;
    cpu_charged_ = {};
    build_words_.clear();
    limits.timeout = std::max(limits.timeout, kLeastInitTimeout);
    Ending ending = ask(protocol::OpenDevice{device_.index}, Phase::Init, limits);
    if (std::holds_alternative<protocol::Done>(ending.how)) return {};
    // No case has asked for anything yet, so this is no lack of resources for one.
    if (auto* failed = std::get_if<protocol::CallFailed>(&ending.how))
      failed->blame = protocol::Blame::Driver;
    Result failure = conclude(ending);
    retire();
    return failure;
  }

  Ending ask(const protocol::Request& request, Phase phase, const Limits& limits) {
    ++requests_;
    Ending ending = worker_->request(request, phase, limits);
    ending.err.insert(0, build_words_);
    return ending;
  }

  Result conclude(const Ending& ending) {
    Result result = diagnose(ending);
    result.cpu_seconds =
        (worker_->cpu_used() - std::exchange(cpu_charged_, worker_->cpu_used())).count();
    if (!worker_->is_running()) retire();
    return result;
  }

  DriverDevice device_;
  std::vector<std::string> environment_;
  std::unique_ptr<Sandbox> worker_;
  bool checks_heap_ = false;
  bool holds_program_ = false;
  size_t requests_ = 0;
  Seconds cpu_charged_{0};
  std::string build_words_;  // a driver may announce in the build what kills it at launch
};

}  // namespace

std::unique_ptr<Backend> make_driver_backend(const DriverDevice& device,
                                             const std::vector<std::string>& environment) {
  return std::make_unique<DriverBackend>(device, environment);
}

}  // namespace clhunt::runner
