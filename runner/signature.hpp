// A signature is an outcome and a hash, such as crash-1f0c93a27b44. Where the driver names
// something that it lacks, that name follows: crash-1f0c93a27b44+llvm.fshl.
#pragma once

#include <string>
#include <string_view>

#include "runner/result.hpp"

namespace clhunt::runner {

// The intrinsic, symbol or opcode that the driver says it lacks, without types and widths. Empty if
// there is none. Of several it is the first in the alphabet, which stays the first while a
// reduction takes the others away.
std::string lacking_name(std::string_view log);

// Adds that name, if any, to the signature of a failure, and gives it.
std::string add_lacking_name(Result& failure, std::string_view log);

// Whether the driver stops in one place for lack of one name, or refuses both in the same words but
// for the types that it quotes. Their hashes may differ, and must stay as they are, since corpora
// hold them.
bool is_same_complaint(const Result& a, const Result& b);

// Whether a failure with the signature `present` is the one that `stored` stands for. A signature
// without a name covers every name.
bool covers(std::string_view stored, std::string_view present);

}  // namespace clhunt::runner
