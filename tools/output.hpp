// What several subcommands print.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "runner/result.hpp"

namespace clhunt::tools {

using Json = nlohmann::ordered_json;

// One line on standard output. Bytes that are not UTF-8 are replaced.
void print_json(const Json& object);

// The keys `outcome`, `phase`, `signature`, `title`, `signal`, `frames`, `log` and `mismatches`.
Json result_json(const runner::Result& result);

// "name: crash in launch: title", then the mismatches, the stack and the driver's last words.
void print_result(const std::string& name, const runner::Result& result);

// The outcome's name, in colour if standard output is a terminal and NO_COLOR is not set.
std::string coloured(Outcome outcome);

}  // namespace clhunt::tools
