#include "generator/kernel/builtin_choice.hpp"

#include <algorithm>

namespace clhunt::generator {
namespace {

constexpr int kSubsetPercent = 30;

bool is_in_subset(const Plan& plan, std::string_view name) {
  uint64_t seed = plan.builtin_key;
  for (const char letter : name) seed = seed * 131 + static_cast<uint8_t>(letter);
  return Random(seed).chance(kSubsetPercent);
}

}  // namespace

bool can_call(const Builder& b, const oracle::Builtin& builtin, const oracle::Overload& overload) {
  const std::string_view needed = builtin.requirement;
  const Language least = needed.empty()                  ? Language::C11
                         : needed == feature::kOpenClC12 ? Language::C12
                                                         : Language::C20;
  return b.plan.language >= least && oracle::is_available(builtin, overload, b.plan.device);
}

std::optional<BuiltinChoice> some_builtin(
    Builder& b, const std::function<bool(const oracle::Builtin&)>& wanted,
    const std::function<bool(const oracle::Overload&)>& fits) {
  std::vector<const oracle::Builtin*> candidates;
  for (const oracle::Builtin& builtin : oracle::all_builtins()) {
    if (wanted(builtin) && is_in_subset(b.plan, builtin.name)) candidates.push_back(&builtin);
  }
  b.random.shuffle(candidates);
  const std::vector<Scalar> scalars = allowed_scalars(b.plan);
  const auto is_planned = [&](NumericType type) {
    return std::ranges::count(scalars, type.scalar) > 0 &&
           (type.width == 1 || b.plan.has(Feature::Vectors));
  };
  for (const oracle::Builtin* builtin : candidates) {
    std::vector<oracle::Overload> overloads = oracle::overloads(*builtin);
    std::erase_if(overloads, [&](const oracle::Overload& overload) {
      return overload.second_result || !fits(overload) ||
             !std::ranges::all_of(overload.parameters, is_planned) ||
             !can_call(b, *builtin, overload);
    });
    if (!overloads.empty()) return BuiltinChoice{builtin, b.random.pick(overloads)};
  }
  return std::nullopt;
}

}  // namespace clhunt::generator
