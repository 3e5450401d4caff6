// Looks for rewrites that cure a kernel's failure.
//
// A family of rewrites is first made at all its places, and narrowed down only if that cures. A
// long kernel has too many families to try, so it is reduced first. The reduced case, its guide,
// then says which families matter and which of them cure.
#pragma once

#include "diagnosis/workaround.hpp"

namespace clhunt::diagnosis {

class InterestingnessTest;
class UserFile;

// A rare failure can miss a few runs by chance, so a cure must pass many more than that.
uint64_t passes_for_a_cure(InterestingnessTest& driver, const Case& failing);

// Adds each cure to `result` as it is found, since a stop throws runner::Interrupted.
void search_kernel_cures(const UserFile& file, const Case& test, const runner::Target& target,
                         const runner::Result& failure, const MinimiseOptions& options,
                         Workarounds& result);

}  // namespace clhunt::diagnosis
