// In: a kernel, a second one to take parts from, and a seed. Out: a new kernel that Clang accepts.
// A mutation need not keep the meaning, since the oracle judges the result afresh.
#pragma once

#include "oracle/oracle.hpp"

namespace clhunt::mutation {

struct Mutant {
  KernelRun run;  // without expectations
  syntax::Tree tree;
  oracle::Judgement judgement;  // mostly `defined`, if its parent is
  std::vector<std::string_view> steps;
};

// `parent` and `donor` come from the generator, from as_parent, or from here. Nothing if no
// mutation applies.
std::optional<Mutant> mutate(syntax::Frontend& frontend, const KernelRun& parent,
                             const KernelRun& donor, const Capabilities& device, uint64_t seed);

// Any complete case in the form that mutations need: without macros and without the code that its
// kernel does not use, and with a small launch. Throws InputError if it has none.
KernelRun as_parent(syntax::Frontend& frontend, KernelRun run, const Capabilities& device);

// More of it makes the oracle slow, and a case's text long.
bool has_little_data(const KernelRun& run);

}  // namespace clhunt::mutation
