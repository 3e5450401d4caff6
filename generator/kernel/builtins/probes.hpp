// All that the sweep can call, in groups of related functions that share a kernel.
#pragma once

#include <string>
#include <vector>

#include "generator/kernel/tree.hpp"
#include "oracle/builtins/pure/builtin.hpp"
#include "oracle/values/convert.hpp"

namespace clhunt::generator {

// One function or operator at one lane type, with its overloads for that type.
struct Probe {
  enum class Kind : uint8_t {
    Builtin,
    Conversion,
    Reinterpretation,
    HalfLoad,
    HalfStore,
    Operator
  };
  Kind kind = Kind::Builtin;
  std::string stem;  // "sin", "convert_", "vstorea_half", "+"
  oracle::ConversionMode mode;
  const oracle::Builtin* builtin = nullptr;
  std::vector<oracle::Overload> overloads;
  Op op = Op::Add;  // for Kind::Operator
};

using ProbeGroup = std::vector<Probe>;

struct ProbeCall {
  const Probe* probe;
  const oracle::Overload* overload;
};

const std::vector<ProbeGroup>& function_probes();
// Conversions, reinterpretations, loads and stores of halves, and floating operators.
const ProbeGroup& other_probes();

// As written in a kernel: convert_int4_sat_rte.
std::string function_name(const Probe& probe, const oracle::Overload& overload);

}  // namespace clhunt::generator
