// The traits of a case, and those of them that are likely to have made it fail. They come from the
// case alone, so a generated kernel and a reduced one can be compared.
#pragma once

#include "campaign/model/records.hpp"
#include "syntax/frontend.hpp"
#include "testcase/case.hpp"

namespace clhunt::campaign {

// A source that has no tree adds no traits.
Traits traits_of(const Case& test, const syntax::Parsed& source);
Traits traits_of(syntax::Frontend& frontend, const Case& test, const Capabilities& device);

// The text does not show how long a kernel runs. This notes a long run of the oracle's in the case.
void note_steps(Case& test, uint64_t steps);

// The traits of a reduced case that are likely to matter. One bug shows with many types and
// operators: beside a built-in or a barrier they do not count, and beside control flow only the
// kind of type.
Traits cause_of(Traits traits);

}  // namespace clhunt::campaign
