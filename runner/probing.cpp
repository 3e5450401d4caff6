#include "runner/probing.hpp"

#include <cstring>

#include "testcase/input_error.hpp"
#include "testcase/is_one_of.hpp"

namespace clhunt::runner {

Case trivial_case() {
  return {KernelRun{.source = "kernel void k(global int* out) { out[0] = 1; }\n",
                    .kernel = "k",
                    .launch = {{1}, {1}, {}},
                    .arguments = {{"out", BufferArg{}}},
                    .expectations = {{"out", {Allowed::exactly(1)}}}}};
}

void probe_features(Target& target) {
  Runner runner(target);
  const KernelRun subscript{
      .source = "kernel void k(global int4* p, int i) { int4 v = p[0]; v[i] += 1; p[0] = v; }\n"};
  const Outcome outcome = runner.build({subscript}).outcome;
  if (outcome != Outcome::BuildError && outcome != Outcome::Unsupported) return;
  std::erase(target.device.capabilities.features, feature::kVectorSubscript);

  const Result plain = runner.build(trivial_case());
  if (plain.outcome == Outcome::BuildError || plain.outcome == Outcome::Unsupported) {
    throw InputError(target.label() +
                     " rejects even a trivial kernel, so check how it is set up: " + plain.title);
  }
}

void probe_launches(Target& target) {
  if (!target.runs_kernels() || target.runs_on_processor()) return;
  Target from_source = target;
  from_source.producer.clear();
  // A shim's copies do nothing either, which guard zones would take for a stray write.
  const Result result = Runner(from_source, {.guard_zones = false}).run(trivial_case());
  const bool is_unchanged =
      result.outcome == Outcome::WrongResult && result.mismatches.front().actual_bits == 0;
  // Without a kernel driver, some say that the launch or the read lacks resources.
  const bool has_no_output = result.outcome == Outcome::Unsupported &&
                             (result.phase == Phase::Launch || result.phase == Phase::Read);
  if (is_unchanged || has_no_output) target.launches = Launches::RunNothing;
}

BuildDepth depth_of_builds(const Target& target) {
  const Device& device = target.device;
  const bool is_old_rusticl =
      device.platform == "rusticl" && ::strverscmp(target.version.c_str(), "24") < 0;
  if (device.name.starts_with("llvmpipe") || is_old_rusticl) return BuildDepth::ShortOfMachineCode;
  const bool is_known = is_one_of(target.driver, {"PoCL", "Intel CPU", "Oclgrind"}) ||
                        is_one_of(device.platform, {"rusticl", "NVIDIA CUDA"});
  return is_known || target.is_compiler() ? BuildDepth::MachineCode : BuildDepth::Unknown;
}

std::optional<std::string> caveat_about(const Target& target) {
  if (target.launches == Launches::RunNothing) {
    return target.label() +
           " accepts launches and runs nothing, so it is tested for crashes and rejections only";
  }
  if (target.launches != Launches::Forbidden) return std::nullopt;
  switch (depth_of_builds(target)) {
    case BuildDepth::MachineCode: break;
    case BuildDepth::ShortOfMachineCode:
      return target.label() +
             " makes machine code only at a launch, so --build-only does not test its back end";
    case BuildDepth::Unknown:
      return "clhunt does not know whether " + target.label() +
             " makes machine code without a launch, so --build-only may not test its back end";
  }
  return std::nullopt;
}

}  // namespace clhunt::runner
