// Input past these limits is refused. They lie far above real use; below them, time and memory
// grow in step with the input.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clhunt::testcase {

inline constexpr size_t kMaxFileBytes = size_t{64} << 20;  // also with its includes copied in
inline constexpr size_t kMaxIncludeDepth = 200;
inline constexpr size_t kMaxIncludes = 10'000;
inline constexpr size_t kMaxIncludeNames = 256;       // that conditions allow for one #include
inline constexpr size_t kMaxMacroTokens = 4'000'000;  // that a reader itself expands in one file
inline constexpr size_t kMaxBracketDepth = 2'000;
inline constexpr size_t kMaxArguments = 4'096;
inline constexpr size_t kMaxArgumentBytes = size_t{1} << 30;   // all arguments of a case together
inline constexpr size_t kMaxListedValues = kMaxFileBytes / 2;  // where a reader spells them out
inline constexpr uint64_t kMaxWorkItems = uint64_t{1} << 32;

}  // namespace clhunt::testcase
