#include "runner/frames.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include "runner/driver_messages.hpp"

namespace clhunt::runner {
namespace {

constexpr size_t kPlacesInSignature = 2;
constexpr size_t kRepeatsOfAnOverflow = 8;
constexpr size_t kLongestName = 200;

std::string module_name(const protocol::Frame& frame) {
  return printable(frame.module.substr(frame.module.rfind('/') + 1), kLongestName);
}

// Demangled, without parameters, template arguments or a symbol version.
std::string function_name(const protocol::Frame& frame) {
  const std::string symbol = frame.function.substr(0, frame.function.find('@'));
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  std::string name;
  int depth = 0;
  for (const char c : std::string_view(demangled ? demangled.get() : symbol.c_str())) {
    if (c == '(' || c == '<') ++depth;
    if (depth == 0) name += c;
    if ((c == ')' || c == '>') && depth > 0) --depth;
  }
  if (name.ends_with(" const")) name.erase(name.rfind(' '));
  return printable(name.substr(0, kLongestName), kLongestName);
}

std::string address_of(const protocol::Frame& frame) {
  return fmt::format("{}+{:#x}", module_name(frame), frame.offset);
}

std::string place_of(const protocol::Frame& frame) {
  if (frame.module.empty()) return std::string(kKernelCode);
  return frame.function.empty() ? address_of(frame) : function_name(frame);
}

bool is_plumbing(const protocol::Frame& frame) {
  const std::string module = module_name(frame);
  const auto starts = [&](std::string_view prefix) { return module.starts_with(prefix); };
  return std::ranges::any_of(std::array{"libc.so", "libc-", "libc_malloc_debug", "libm.so",
                                        "libstdc++", "libc++", "libgcc_s", "libpthread", "ld-linux",
                                        "[vdso", "libOpenCL", "clhunt-worker"},
                             starts) ||
         frame.function.find("report_fatal_error") != std::string::npos ||
         frame.function.find("llvm_unreachable_internal") != std::string::npos;
}

}  // namespace

std::string describe(const protocol::Frame& frame) {
  if (frame.module.empty() || frame.function.empty()) return place_of(frame);
  return fmt::format("{} ({})", function_name(frame), address_of(frame));
}

std::vector<std::string> blamed_places(const std::vector<protocol::Frame>& frames) {
  std::vector<std::string> places;
  std::map<std::string, size_t> repeats;
  bool reaches_thread_start = false;
  for (const protocol::Frame& frame : frames) {
    reaches_thread_start = is_plumbing(frame);
    if (reaches_thread_start) continue;
    places.push_back(place_of(frame));
    ++repeats[places.back()];
  }
  const auto cycle = std::ranges::find_if(
      repeats, [](const auto& entry) { return entry.second >= kRepeatsOfAnOverflow; });
  if (!reaches_thread_start && cycle != repeats.end()) return {"recursion through " + cycle->first};

  if (!places.empty() && places.front() == kKernelCode) places.resize(1);
  places.resize(std::min(places.size(), kPlacesInSignature));
  return places;
}

Site site_of(const std::vector<protocol::Frame>& frames) {
  bool in_llvm = false;
  bool in_interpreter = false;  // Oclgrind calls LLVM while it runs a kernel
  for (const protocol::Frame& frame : frames) {
    if (frame.module.empty()) return Site::KernelCode;
    const std::string function = function_name(frame);
    in_llvm |= function.find("llvm::") != std::string::npos ||
               function.find("clang::") != std::string::npos;
    in_interpreter |= module_name(frame).find("oclgrind") != std::string::npos;
  }
  return in_llvm && !in_interpreter ? Site::Compiler : Site::Driver;
}

}  // namespace clhunt::runner
