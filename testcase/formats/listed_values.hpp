// For formats that spell out every value, and know no data files.
#pragma once

#include <string_view>

#include "testcase/case.hpp"

namespace clhunt::testcase {

// With short lists, and with each expectation in its `lanes`. Where the oracle knows only parts of
// a large buffer, those allow anything. Throws InputError, which names `format`, for a case with
// too many values or with views.
KernelRun with_listed_values(const KernelRun& test, std::string_view format);

}  // namespace clhunt::testcase
