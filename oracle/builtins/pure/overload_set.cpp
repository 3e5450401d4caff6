#include "oracle/builtins/pure/overload_set.hpp"

namespace clhunt::oracle {
namespace {

Scalar floating_of(Scalar scalar) {
  if (byte_size(scalar) == 2) return Scalar::Half;
  return byte_size(scalar) == 4 ? Scalar::Float : Scalar::Double;
}

Overload instantiate(const Form& form, NumericType generic, int mask_width) {
  Overload overload = {.result = type_of(form.result, generic, mask_width)};
  for (const Slot slot : form.parameters) {
    overload.parameters.push_back(type_of(slot, generic, mask_width));
  }
  if (form.second_result) overload.second_result = type_of(*form.second_result, generic, 0);
  return overload;
}

}  // namespace

std::vector<Scalar> integer_types() {
  return {kScalars.begin(), std::ranges::find_if(kScalars, is_floating)};
}
std::vector<Scalar> floating_types() { return {Scalar::Half, Scalar::Float, Scalar::Double}; }
std::vector<Scalar> all_types() { return {kScalars.begin(), kScalars.end()}; }

NumericType type_of(Slot slot, NumericType generic, int mask_width) {
  const auto [scalar, width] = generic;
  switch (slot) {
    case Slot::Gen: break;
    case Slot::Element: return {scalar, 1};
    case Slot::Signed: return {signed_of(scalar), width};
    case Slot::Unsigned: return {unsigned_of(scalar), width};
    case Slot::Floating: return {floating_of(scalar), width};
    case Slot::Wider: return {static_cast<Scalar>(static_cast<int>(scalar) + 2), width};
    case Slot::Ints: return {Scalar::Int, width};
    case Slot::OneInt: return {Scalar::Int, 1};
    case Slot::Truth: return {width == 1 ? Scalar::Int : signed_of(scalar), width};
    case Slot::Mask: return {unsigned_of(scalar), mask_width};
    case Slot::Shuffled: return {scalar, mask_width};
  }
  return generic;
}

std::vector<Overload> expand(const OverloadSet& overload_set) {
  std::vector<Overload> result;
  for (const Scalar scalar : overload_set.types) {
    for (const int width : overload_set.widths) {
      const auto first = static_cast<std::ptrdiff_t>(result.size());
      for (const Form& form : overload_set.forms) {
        for (const int mask_width : overload_set.widths) {
          Overload overload = instantiate(form, {scalar, width}, mask_width);
          // Forms coincide for scalars, and most have no mask.
          if (std::find(result.begin() + first, result.end(), overload) == result.end()) {
            result.push_back(std::move(overload));
          }
          if (form.result != Slot::Shuffled) break;
        }
      }
    }
  }
  return result;
}

}  // namespace clhunt::oracle
