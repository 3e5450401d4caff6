#include "runner/module_validation.hpp"

#include <unistd.h>

#include <regex>

#include "process/spawn.hpp"
#include "runner/classify.hpp"
#include "runner/compiler_command.hpp"
#include "runner/driver_messages.hpp"
#include "runner/local_sandbox.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::runner {
namespace {

constexpr const char* kValidator = "spirv-val";
constexpr int kValidatorNotFound = 127;
constexpr size_t kLongestValidatorLog = 2048;

// An older validator refuses some modules that the producer's own accepts.
std::string validator_for(const std::string& producer) {
  const std::filesystem::path program = process::place_of(producer.substr(0, producer.find(' ')));
  const std::filesystem::path beside = program.parent_path() / kValidator;
  return program.is_absolute() && ::access(beside.c_str(), X_OK) == 0 ? beside.string()
                                                                      : kValidator;
}

// What a validator says of a module that is newer than itself.
bool may_be_too_new(const std::string& complaint) {
  static const std::regex kUnknown(
      "Invalid (SPIR-V binary version|opcode|capability operand|extended instruction import)");
  return std::regex_search(complaint, kUnknown);
}

// The complaint names ids and types, and the line below it has the instruction.
std::string kind_of_complaint(const std::string& complaint, const std::string& whole) {
  static const std::regex kQuoted("'[^']*'");
  static const std::regex kInstruction(R"(\n +(%\S+ = )?(Op\w+))");
  std::smatch instruction;
  std::regex_search(whole, instruction, kInstruction);
  return without_details(std::regex_replace(complaint, kQuoted, "")) + instruction.str(2);
}

}  // namespace

Result validate_module(const std::string& module, const std::string& producer,
                       const Limits& limits) {
  const std::string name(kModuleName);
  LocalSandbox sandbox({.command = {validator_for(producer), name}, .files = {{name, module}}});
  Limits unwatched = limits;
  unwatched.onlooker = nullptr;
  const Ending ending = sandbox.await_ending(Phase::Build, unwatched);
  Result result{.phase = Phase::Build,
                .log = printable(ending.out + ending.err, kLongestValidatorLog),
                .cpu_seconds = sandbox.cpu_used().count()};

  const auto* died = std::get_if<Died>(&ending.how);
  if (died != nullptr && died->status.succeeded()) return result;
  if (died != nullptr && died->status.code == kValidatorNotFound)
    throw InputError("SPIR-V needs spirv-val in PATH; on Debian, install spirv-tools");

  static const std::regex kPlace(R"(^error: (line )?\d+: )");
  const std::string complaint = std::regex_replace(first_error(result.log), kPlace, "");
  if (died == nullptr || died->status.code != 1 || may_be_too_new(complaint)) {
    excuse_driver(result, Outcome::Unsupported,
                  "spirv-val cannot judge the module, and a newer one may: " + complaint);
  } else {
    blame_driver(result, Outcome::BuildError, complaint, kind_of_complaint(complaint, result.log));
    result.signature_tells_cause = true;
  }
  return result;
}

}  // namespace clhunt::runner
