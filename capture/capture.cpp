#include "capture/capture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "capture/socket.hpp"
#include "capture/step_files.hpp"
#include "process/wire.hpp"

namespace clhunt::capture {
namespace {

using protocol::KernelId;
using protocol::ProgramId;
using protocol::StepId;
using protocol::StepKind;

// A program may enqueue any number of launches behind one event.
constexpr size_t kMostWaitingCases = 8;
constexpr size_t kLongestFileStem = 120;

std::string file_stem(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name.substr(0, kLongestFileStem);
}

// Answers the layer, and follows each step from its beginning to its end.
class Recorder {
 public:
  explicit Recorder(const Options& options)
      : options_(options), programs_(options.reader), files_(options, programs_, report_) {}

  Report run() {
    report_.ending =
        run_program(options_, {.serve = [this](const Peer& peer) { serve(peer); },
                               .on_connection = [this] { has_layer_ = true; },
                               .oldest_step = [this](int pid) { return oldest(pid); }});
    keep_unfinished();
    remark_on_what_never_came();
    for (auto& [id, step] : kept_) {
      if (step.text) step.facts.file = report_.folder / step.file_name;
      if (const protocol::Device* device = programs_.find(step.device)) step.facts.device = *device;
      const Program& program = programs_[step.program];
      step.facts.full_options = program.full_options;
      for (const auto* remarks : {&program.remarks, &std::as_const(step.remarks)}) {
        if (!step.text) break;
        for (const std::string& each : *remarks) remark(step.file_name + ": " + each);
      }
      report_.steps.push_back(step.facts);
    }
    report_.bytes = files_.kept_bytes();
    return std::move(report_);
  }

 private:
  struct Kernel {
    ProgramId program;
    Signature signature;
    bool has_first = false;
  };

  void remark(std::string text) { add_remark(report_.remarks, std::move(text)); }

  void serve(const Peer& peer) {
    const auto request = process::decode<protocol::Request>(receive_message(peer.socket));
    peer_ = peer;
    try {
      const auto answer = [&](const auto& each) {
        if constexpr (std::is_void_v<decltype(take(each))>) {
          take(each);
        } else {
          send_message(peer.socket, process::encode(protocol::Reply(take(each))));
        }
      };
      std::visit(answer, request.value());
    } catch (const Disconnected&) {
      throw;
    } catch (const std::exception& error) {
      take(protocol::Fault{error.what()});
      throw Disconnected();
    }
  }

  protocol::DeviceId take(const protocol::Device& request) { return programs_.add(request); }
  ProgramId take(const protocol::FromSource& request) { return programs_.add(request); }
  ProgramId take(const protocol::FromLink& request) { return programs_.add(request); }
  ProgramId take(const protocol::FromBinary& request) { return programs_.add(request); }
  ProgramId take(const protocol::WithoutSource& request) { return programs_.add(request); }
  protocol::Noted take(const protocol::IsBinaryOf& request) {
    programs_.note(request);
    return {};
  }
  void take(const protocol::UsesCommandBuffers& /*request*/) {
    remark("The program may launch kernels through command buffers, which cannot be recorded");
  }
  void take(const protocol::Fault& fault) {
    report_.has_fault = true;
    remark("The capture is incomplete: " + fault.what);
  }

  StepId add_step(Step step) {
    step.pid = peer_.pid;
    const auto id = static_cast<StepId>(++step_count_);
    open_[id] = std::move(step);
    return id;
  }

  StepId take(const protocol::Begin& request) {
    const StepId id = add_step({.facts = {.kind = request.kind, .kernel = request.kernel},
                                .program = request.program,
                                .device = programs_[request.program].device,
                                .file_name = fmt::format("build.{}.cl", ++build_count_)});
    files_.write_case(open_[id]);
    return id;
  }

  protocol::Plan take(const protocol::AskPlan& request) {
    names_.insert(request.kernel);
    if (request.program == ProgramId::None) return {};
    const Program& program = programs_[request.program];
    const Signature signature = program.signature_of(request.kernel, request.parameters);
    protocol::Plan plan{.copies_memory = program.has_source_of(request.kernel)};
    for (uint32_t position = 0; position < request.parameters; ++position) {
      if (signature.parameters[position].is_never_written) plan.never_written.push_back(position);
    }
    if (!options_.kernels.empty() && std::ranges::count(options_.kernels, request.kernel) == 0)
      return plan;
    if (!plan.copies_memory) {
      remark(fmt::format("{} has no case, since its source is not known: {}", request.kernel,
                         program.units.empty() ? program.remarks.at(0) : "it comes from a binary"));
    }
    KernelId& id = kernel_ids_[{request.program, request.kernel}];
    if (id == KernelId::None) {
      kernels_.push_back({request.program, signature});
      id = static_cast<KernelId>(kernels_.size());
    }
    plan.kernel = id;
    return plan;
  }

  Kernel& kernel_of(const protocol::Launch& launch) {
    return kernels_.at(static_cast<size_t>(launch.kernel) - 1);
  }

  StepId begin_launch(const protocol::Launch& launch) {
    Kernel& kernel = kernel_of(launch);
    const std::string& name = kernel.signature.name;
    const uint64_t number = ++launch_counts_[file_stem(name)];
    ++report_.launches;
    Step step{.facts = {.kernel = name, .number = number},
              .program = kernel.program,
              .device = launch.device,
              .file_name = fmt::format("{}-{}.cl", file_stem(name), number)};
    if (!programs_[kernel.program].has_source_of(name)) return add_step(std::move(step));
    if (const std::optional<std::string> gap = find_gap(launch, kernel.signature)) {
      remark(fmt::format("A launch of {} cannot be recorded whole: {}", name, *gap));
      step.remarks.push_back("The launch is not whole: " + *gap);
    } else {
      step.is_wanted = options_.launches.empty()
                           ? !std::exchange(kernel.has_first, true)
                           : std::ranges::count(options_.launches, number) != 0;
    }
    if (launch.splits_memory)
      step.remarks.emplace_back("An image shared memory with another argument, and here does not");
    if (kernel.signature.uses_program_variables)
      step.remarks.emplace_back("What earlier launches left in the program's variables is missing");
    return add_step(std::move(step));
  }

  protocol::Accepted take(const protocol::Launch& launch) {
    const StepId id = launch.step != StepId::None ? launch.step : begin_launch(launch);
    Step& step = open_.at(id);
    step.launch = launch;
    step.facts.fate = Fate::InFlight;
    if (launch.inputs == protocol::Inputs::Copied &&
        programs_[step.program].has_source_of(step.facts.kernel)) {
      std::vector<const protocol::Block*> blocks;
      for (const protocol::Passed& passed : launch.arguments) {
        const protocol::Buffer* memory = protocol::buffer_of(passed);
        if (memory != nullptr && !memory->is_covered && memory->contents.bytes.empty())
          blocks.push_back(&memory->contents);
      }
      step.facts.has_inputs = files_.add_data(step, blocks, peer_);
    }
    files_.write_case(step);
    return {id, step.is_wanted};
  }

  void take(const protocol::Queued& request) {
    Step& step = open_.at(request.step);
    step.facts.fate = Fate::Waiting;
    if (!step.is_wanted && open_.size() > kMostWaitingCases) step.text.reset();
  }

  void take(const protocol::End& request) {
    auto node = open_.extract(request.step);
    if (!node) return;  // a build may end both in its callback and by its error code
    Step& step = node.mapped();
    step.facts.fate = request.code == 0 ? Fate::Finished : Fate::Failed;
    step.facts.code = request.code;
    bool is_kept = step.is_wanted && step.facts.has_inputs && request.code == 0;
    if (step.is_wanted && !is_kept) {
      kernel_of(*step.launch).has_first = false;
      if (request.code == 0)
        remark(fmt::format("The inputs of a launch of {} could not be copied", step.facts.kernel));
    }
    if (request.code != 0)
      is_kept = failures_.emplace(step.program, step.facts.kernel, request.code).second;
    last_ended_ = request.step;
    if (step.launch) last_launch_ = request.step;
    if (!is_kept || !files_.keep_if_room(step)) return files_.retire(std::move(step));
    files_.write_case(step);
    kept_.insert(std::move(node));
  }

  protocol::Noted take(const protocol::Outputs& request) {
    const auto found = kept_.find(request.step);
    if (found == kept_.end() || found->second.facts.fate != Fate::Finished) return {};
    std::vector<const protocol::Block*> blocks(request.outputs.size());
    std::ranges::transform(request.outputs, blocks.begin(),
                           [](const protocol::Output& each) { return &each.contents; });
    Step step = found->second;
    if (blocks.empty() || !files_.add_data(step, blocks, peer_) || !files_.keep_if_room(step))
      return {};
    step.outputs = request.outputs;
    step.facts.has_outputs = true;
    files_.write_case(found->second = std::move(step));
    return {};
  }

  StepId oldest(int pid) const {
    const auto found =
        std::ranges::find(open_, pid, [](const auto& entry) { return entry.second.pid; });
    return found != open_.end() ? found->first : StepId::None;
  }

  void keep_unfinished() {
    // A driver may do its harm in one call, and crash in a later one.
    if (open_.empty() && !report_.ending.succeeded()) {
      const bool only_launches = report_.ending.signal == 0;
      const StepId id = only_launches ? last_launch_ : last_ended_;
      if (const auto kept = kept_.find(id); kept != kept_.end()) {
        kept->second.facts.is_last = true;
      } else if (std::optional<Step> last = files_.take_last(only_launches)) {
        last->facts.is_last = true;
        open_[id] = std::move(*last);
      }
    }
    size_t unlisted = 0;
    for (auto& [id, step] : open_) {
      if (step.facts.fate == Fate::Waiting && !step.text) {
        ++unlisted;
        continue;
      }
      files_.keep(step);
      kept_[id] = std::move(step);
    }
    if (unlisted != 0) remark(fmt::format("{} more launches never started", unlisted));
  }

  void remark_on_what_never_came() {
    if (!has_layer_) {
      return remark(
          "No process loaded the layer. Either the program did not call OpenCL or found no driver, "
          "or its loader has no layers. Then put a libOpenCL.so.1 that has them, such as ocl-icd "
          "2.3, first in LD_LIBRARY_PATH");
    }
    if (names_.empty() && kept_.empty()) return remark("The program launched no kernel");
    for (const std::string& name : options_.kernels) {
      if (!names_.contains(name) && !names_.empty()) {
        remark(fmt::format("No kernel called {} was launched, only: {}", name,
                           fmt::join(names_, ", ")));
      }
    }
    uint64_t most = 0;
    for (const auto& [name, count] : launch_counts_) most = std::max(most, count);
    for (const uint64_t number : options_.launches) {
      if (number > most)
        remark(fmt::format("There was no launch {}; the last was {}", number, most));
    }
  }

  const Options& options_;
  Report report_;
  Programs programs_;
  StepFiles files_;
  Peer peer_;  // that is being served
  bool has_layer_ = false;
  std::set<std::string> names_;  // of all kernels that were launched
  std::deque<Kernel> kernels_;
  std::map<std::pair<ProgramId, std::string>, KernelId> kernel_ids_;
  std::map<std::string, uint64_t> launch_counts_;
  std::set<std::tuple<ProgramId, std::string, int32_t>> failures_;
  uint64_t step_count_ = 0;
  uint64_t build_count_ = 0;
  StepId last_ended_ = StepId::None;
  StepId last_launch_ = StepId::None;
  std::map<StepId, Step> open_;
  std::map<StepId, Step> kept_;
};

}  // namespace

Report capture(const Options& options) { return Recorder(options).run(); }

}  // namespace clhunt::capture
