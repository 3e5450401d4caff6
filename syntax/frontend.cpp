#include "syntax/frontend.hpp"

#include <fmt/core.h>

#include <csignal>
#include <stdexcept>

#include "process/child.hpp"
#include "process/wire.hpp"
#include "syntax/build_options.hpp"
#include "syntax/helper/protocol.hpp"
#include "syntax/portability.hpp"

namespace clhunt::syntax {
namespace {

// The helper watches its own processor time. This allows for a loaded machine on top of that.
constexpr int kWallTimeFactor = 20;

template <typename Answer, typename Exchange>
std::optional<Answer> ask(helper::Request request, std::string_view options,
                          const Capabilities& device, const Exchange& exchange, ParseError& error) {
  const BuildOptions parsed = parse_build_options(options);
  const std::optional<int> version = language_version(parsed, device);
  if (!version) {
    error = {ParseFailure::Unavailable,
             fmt::format("-cl-std={} is not a version of OpenCL C", *parsed.standard)};
    return std::nullopt;
  }
  request.arguments = clang_arguments(parsed, *version, device);
  const std::optional<std::string> bytes = exchange(process::encode(request));
  if (!bytes) return std::nullopt;
  std::optional<helper::Reply> reply = process::decode<helper::Reply>(*bytes);
  if (auto* answer = reply ? std::get_if<Answer>(&*reply) : nullptr) return std::move(*answer);
  const auto* rejection = reply ? std::get_if<ParseError>(&*reply) : nullptr;
  error = rejection != nullptr ? *rejection
                               : ParseError{ParseFailure::Crashed, "Clang's answer was garbled"};
  return std::nullopt;
}

ParseError silence_of(process::Child& helper) {
  const std::optional<process::ExitStatus> status = helper.status();
  if (!status || status->signal == SIGPROF) return {ParseFailure::Hung, "Clang did not finish"};
  if (status->signal != 0) {
    return {ParseFailure::Crashed, fmt::format("Clang crashed with signal {}", status->signal)};
  }
  const std::string complaint = helper.take_stderr();
  return {ParseFailure::Crashed, fmt::format("Clang exited with status {}: {}", status->code,
                                             complaint.substr(0, complaint.find('\n')))};
}

}  // namespace

Frontend::Frontend(std::chrono::seconds limit) : limit_(limit) {}
Frontend::~Frontend() = default;
Frontend::Frontend(Frontend&&) noexcept = default;
Frontend& Frontend::operator=(Frontend&&) noexcept = default;

Parsed Frontend::parse(std::string_view source, std::string_view options,
                       const Capabilities& device) {
  Parsed result;
  result.tree = ask<Tree>(
      {helper::Task::Parse, std::string(source), {}, static_cast<uint32_t>(limit_.count())},
      options, device, [&](const std::string& request) { return exchange(request, result.error); },
      result.error);
  if (!result.tree) return result;
  result.tree->language_version = *language_version(parse_build_options(options), device);
  add_silent_doubts(*result.tree);
  return result;
}

Preprocessed Frontend::preprocess(std::string_view source, std::string_view options,
                                  const Capabilities& device) {
  Preprocessed result;
  result.text = ask<std::string>(
      {helper::Task::Preprocess, std::string(source), {}, static_cast<uint32_t>(limit_.count())},
      options, device, [&](const std::string& request) { return exchange(request, result.error); },
      result.error);
  return result;
}

bool has_clang() { return CLHUNT_WITH_CLANG; }

std::optional<std::string> Frontend::exchange(const std::string& request, ParseError& error) {
  if (!has_clang()) {
    error = {ParseFailure::Unavailable, "this clhunt was built without Clang"};
    return std::nullopt;
  }
  const bool was_warm = helper_ != nullptr;
  try {
    if (!was_warm) {
      helper_ = std::make_unique<process::Child>(
          process::Command{.program = process::helper_path("clhunt-frontend"),
                           .environment = process::compiler_heap_environment()});
    }
  } catch (const std::runtime_error& failure) {
    error = {ParseFailure::Unavailable, failure.what()};
    return std::nullopt;
  }
  helper_->send(request);
  if (auto reply = helper_->receive(limit_ * kWallTimeFactor)) return reply;
  error = silence_of(*helper_);
  helper_.reset();
  // A warm helper may have died of something else, so only a fresh one's crash counts.
  if (was_warm && error.failure == ParseFailure::Crashed) return exchange(request, error);
  return std::nullopt;
}

}  // namespace clhunt::syntax
