// The host-API generator: a seed goes in, a valid program comes out, as a case. docs/host-api.md
// lists the profiles.
#pragma once

#include <array>

#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"
#include "testcase/enum_names.hpp"

namespace clhunt::generator {

enum class ApiProfile : uint8_t { General, MapCallbacks, ThreadedCreate, AsyncWrite, ReadChurn };
inline constexpr EnumNames<ApiProfile, 5> kApiProfileNames{
    {"general", "map-callbacks", "threaded-create", "async-write", "read-churn"}};

// Safe to call from several threads at once.
Case generate_api_case(uint64_t seed, ApiProfile profile, const Capabilities& device);

}  // namespace clhunt::generator
