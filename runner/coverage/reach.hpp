// A reach is the set of blocks and functions that some cases have reached in a driver.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "runner/coverage/library_reach.hpp"

namespace clhunt::runner::coverage {

struct Reach {
  std::string target;  // its label
  std::vector<LibraryReach> libraries;

  uint64_t blocks() const;
  uint64_t functions() const;
  // Null if it has no such library.
  const LibraryReach* find(uint64_t id) const;
  void add(const Reach& other);
  Reach without(const Reach& other) const;
};

// What a Meter's map holds by now.
Reach reach_in(const std::filesystem::path& map, std::string target);

// Throws InputError if they come from different drivers, or from different builds of one.
// `other_name` is for that message.
void require_same_driver(const Reach& reach, const Reach& other, const std::string& other_name);

struct NamedFunction {
  uint64_t library_id = 0;
  std::string library;
  uint32_t address = 0;
  std::string name;   // demangled; empty if the library does not tell
  std::string label;  // as in a stack: a short name, if there is one, and the place
};

// Sorted by label. The names come from the libraries' files, where those are still the same.
std::vector<NamedFunction> named_functions(const Reach& reach);

}  // namespace clhunt::runner::coverage
