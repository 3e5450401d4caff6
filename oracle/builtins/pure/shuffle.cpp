// shuffle and shuffle2, of the specification's "Miscellaneous Vector Functions".
#include "oracle/builtins/pure/definition.hpp"

namespace clhunt::oracle {
namespace {

Value shuffled(const VectorCall& c) {
  const Value& mask = c.arguments.back();
  const size_t width = c.arguments[0].lanes().size();
  const size_t sources = c.arguments.size() - 1;
  Value result(c.result);
  for (int i = 0; i < result.width(); ++i) {
    const size_t index = mask[i].bits % (sources * width);
    result[i] = mask[i].is_exact() ? c.arguments[index / width][index % width]
                                   : opaque(mask[i], c.context.line);
  }
  return result;
}

}  // namespace

std::vector<Definition> shuffle_definitions() {
  using enum Slot;
  const std::vector<int> widths = {2, 4, 8, 16};
  return {
      {"shuffle", {all_types(), {{Shuffled, {Gen, Mask}}}, widths}, shuffled},
      {"shuffle2", {all_types(), {{Shuffled, {Gen, Gen, Mask}}}, widths}, shuffled},
  };
}

}  // namespace clhunt::oracle
