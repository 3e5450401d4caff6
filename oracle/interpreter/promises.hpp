// What a kernel promises its compiler with restrict, and with the attributes const and pure. The
// compiler acts on these unchecked, so a broken one is the kernel's fault.
#pragma once

#include "oracle/interpreter/memory.hpp"

namespace clhunt::oracle::interpreter {

// Reports an access that breaks one of the work-item's promises.
void check_promises(WorkItem& item, const Lane& pointer, const Address& address,
                    const Reach& reach);

// Likewise for an effect beyond memory, such as printing.
void check_may_have_effect(WorkItem& item, std::string_view effect);

}  // namespace clhunt::oracle::interpreter
