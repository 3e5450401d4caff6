#include "testcase/case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "testcase/input_error.hpp"

namespace clhunt {

const KernelRun& Case::run() const {
  if (!is_kernel()) throw InputError("this is a host-API program, and a kernel is needed here");
  return std::get<KernelRun>(body);
}

KernelRun& Case::run() { return const_cast<KernelRun&>(std::as_const(*this).run()); }

const api::HostProgram* Case::host() const {
  return is_kernel() ? nullptr : &std::get<HostRun>(body).program;
}

const std::string& Case::source() const {
  return is_kernel() ? run().source : std::get<HostRun>(body).source;
}

std::string label_of(const RecordedOutcome& recorded) {
  const std::string driver =
      recorded.version.empty() ? recorded.driver : recorded.driver + ' ' + recorded.version;
  return recorded.hardware.empty() ? driver : fmt::format("{} ({})", driver, recorded.hardware);
}

const Argument* find_argument(const KernelRun& test, std::string_view name) {
  const auto found = std::ranges::find(test.arguments, name, &Argument::name);
  return found == test.arguments.end() ? nullptr : &*found;
}

const Expectation* find_expectation(const KernelRun& test, std::string_view name) {
  const auto found = std::ranges::find(test.expectations, name, &Expectation::name);
  return found == test.expectations.end() ? nullptr : &*found;
}

std::optional<std::string> find_note(const Case& test, std::string_view key) {
  const auto found = std::ranges::find(test.notes, key, &Note::key);
  if (found == test.notes.end()) return std::nullopt;
  return found->text;
}

void set_note(Case& test, std::string_view key, std::string text) {
  const auto found = std::ranges::find(test.notes, key, &Note::key);
  if (found == test.notes.end()) {
    test.notes.push_back({std::string(key), std::move(text)});
  } else {
    found->text = std::move(text);
  }
}

}  // namespace clhunt
