#include "generator/kernel/builtins/walk.hpp"

#include <numeric>

#include "generator/kernel/builtins/builtins.hpp"

namespace clhunt::generator {
namespace {

// Enough for a driver to vectorise across work-items, and few enough to keep a case short.
constexpr int kSweepItems = 8;

// They outnumber the functions, but a driver has far less code for them, and so fewer bugs.
constexpr uint64_t kOtherProbesInAStep = 2;

bool plan_has_types(const std::vector<Scalar>& scalars, const Probe& probe) {
  // Half loads and stores need no half arithmetic.
  const bool stores_half =
      probe.kind == Probe::Kind::HalfLoad || probe.kind == Probe::Kind::HalfStore;
  const auto present = [&](NumericType type) {
    return (stores_half && type.scalar == Scalar::Half) ||
           std::ranges::count(scalars, type.scalar) > 0;
  };
  const oracle::Overload& overload = probe.overloads.front();
  return present(overload.result) && std::ranges::all_of(overload.parameters, present);
}

bool is_scalar(const oracle::Overload& overload) {
  return overload.result.width == 1 && overload.parameters[0].width == 1;
}

// Overloads are listed from the narrowest up.
size_t usable_overloads(const Plan& plan, const Probe& probe) {
  if (plan.has(Feature::Vectors)) return probe.overloads.size();
  return std::ranges::find_if_not(probe.overloads, is_scalar) - probe.overloads.begin();
}

// The probes of the group whose types the device has.
std::vector<const Probe*> usable_probes(const Plan& plan, const std::vector<Scalar>& scalars,
                                        const ProbeGroup& group) {
  std::vector<const Probe*> usable;
  for (const Probe& probe : group) {
    if (plan_has_types(scalars, probe) && usable_overloads(plan, probe) > 0)
      usable.push_back(&probe);
  }
  return usable;
}

// Visits every index once in `count` steps, and unlike ones soon after each other.
size_t scattered(uint64_t step, size_t count) {
  size_t stride = count * 5 / 13 + 1;
  while (std::gcd(stride, count) != 1) ++stride;
  return step % count * stride % count;
}

}  // namespace

std::vector<ProbeCall> sweep_step(const Plan& plan) {
  const std::vector<Scalar> scalars = allowed_scalars(plan);
  std::vector<std::vector<const Probe*>> groups;
  for (const ProbeGroup& group : function_probes()) {
    if (auto usable = usable_probes(plan, scalars, group); !usable.empty())
      groups.push_back(std::move(usable));
  }
  std::vector<ProbeCall> calls;
  const auto call = [&](const Probe* probe, uint64_t turn) {
    calls.push_back({probe, &probe->overloads[turn % usable_overloads(plan, *probe)]});
  };
  const size_t index = scattered(plan.seed, groups.size());
  uint64_t turn = plan.seed / groups.size() + index;
  for (const Probe* probe : groups[index]) call(probe, turn++);

  const std::vector<const Probe*> others = usable_probes(plan, scalars, other_probes());
  for (uint64_t more = 0; more < kOtherProbesInAStep; ++more) {
    const uint64_t step = plan.seed * kOtherProbesInAStep + more;
    const size_t other = scattered(step, others.size());
    call(others[other], step / others.size() + other);
  }
  return calls;
}

Language language_needed(const Probe& probe) {
  if (probe.builtin == nullptr || probe.builtin->requirement.empty()) return Language::C11;
  return probe.builtin->requirement == feature::kOpenClC12 ? Language::C12 : Language::C20;
}

void adapt_to_sweep(Plan& plan, const Request& request) {
  plan.types = {kInt};
  for (const Feature option : {Feature::MathOptions, Feature::RelaxedMath}) {
    plan.weights[static_cast<size_t>(option)] = 0;  // the values include NaNs
  }
  plan.geometry = {};
  plan.geometry.global[0] = kSweepItems;
  const size_t most = std::min(plan.device.max_group_size / 2, plan.device.max_group_extent[0]);
  plan.geometry.local[0] = most >= kSweepItems ? kSweepItems : 1;

  const bool needs_newer = std::ranges::any_of(sweep_step(plan), [](const ProbeCall& call) {
    return language_needed(*call.probe) > Language::C12;
  });
  const bool has_30 = plan.device.has(feature::kOpenClC30);
  if (needs_newer && (has_30 || plan.device.has(feature::kOpenClC20)) &&
      std::ranges::count(request.without, Feature::LanguageStandard) == 0) {
    plan.language = has_30 ? Language::C30 : Language::C20;
    plan.weights[static_cast<size_t>(Feature::LanguageStandard)] = 1;
  }
}

}  // namespace clhunt::generator
