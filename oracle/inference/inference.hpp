// The parts of complete_case: what to launch a kernel with when its author has not said.
#pragma once

#include "corpus/capabilities.hpp"
#include "corpus/case.hpp"
#include "oracle/syntax/tree.hpp"

namespace clhunt::oracle::inference {

// Keeps what `given` has.
Launch infer_launch(const syntax::Tree& tree, syntax::DeclId kernel, Launch given,
                    const Capabilities& device);

// The launches to try, likeliest first: groups that fit the kernel's local arrays, the usual
// launch, and last the groups that are too large for the device.
std::vector<Launch> likely_launches(const syntax::Tree& tree, syntax::DeclId kernel,
                                    const Launch& given, const Capabilities& device);

// Leaves out the work-items and groups that the kernel cannot tell apart, where `given` allows.
Launch without_twins(const syntax::Tree& tree, syntax::DeclId kernel, const Launch& given,
                     Launch launch);

size_t volume_of(const std::vector<size_t>& sizes);

// A first guess for the parameter at `position`. Its data are small, varied and not zero, so that
// they serve as indices, counts and divisors alike.
Argument infer_argument(const syntax::Tree& tree, syntax::DeclId kernel, size_t position,
                        const Launch& launch);

// Makes a buffer or local argument hold at least `bytes`, in whole elements of the parameter.
void enlarge(Argument& argument, size_t bytes, size_t element_size);

}  // namespace clhunt::oracle::inference
