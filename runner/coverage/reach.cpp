#include "runner/coverage/reach.hpp"

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <iterator>
#include <map>

#include "runner/coverage/breakpoints/elf_file.hpp"
#include "runner/coverage/breakpoints/hit_map.hpp"
#include "runner/frames.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::runner::coverage {
namespace {

using Numbers = std::vector<uint32_t>;

Numbers either(const Numbers& a, const Numbers& b) {
  Numbers result;
  std::ranges::set_union(a, b, std::back_inserter(result));
  return result;
}

Numbers only_first(const Numbers& a, const Numbers& b) {
  Numbers result;
  std::ranges::set_difference(a, b, std::back_inserter(result));
  return result;
}

// Mangled, by address.
std::map<uint64_t, std::string> symbols_of(const LibraryReach& library) {
  std::map<uint64_t, std::string> symbols;
  const std::optional<ElfFile> file = ElfFile::open(library.path);
  if (!file || file->code_hash() != library.code_hash) return symbols;
  file->for_each_function_name([&](uint64_t address, std::string_view name) {
    if (std::ranges::binary_search(library.functions, address))
      symbols.emplace(address, name.substr(0, name.find('@')));
  });
  return symbols;
}

}  // namespace

uint64_t Reach::blocks() const {
  uint64_t count = 0;
  for (const LibraryReach& library : libraries) count += library.blocks.size();
  return count;
}

uint64_t Reach::functions() const {
  uint64_t count = 0;
  for (const LibraryReach& library : libraries) count += library.functions.size();
  return count;
}

const LibraryReach* Reach::find(uint64_t id) const {
  const auto found = std::ranges::find(libraries, id, &LibraryReach::id);
  return found == libraries.end() ? nullptr : &*found;
}

void Reach::add(const Reach& other) {
  for (const LibraryReach& added : other.libraries) {
    const auto own = std::ranges::find(libraries, added.id, &LibraryReach::id);
    if (own == libraries.end()) {
      libraries.push_back(added);
    } else {
      own->blocks = either(own->blocks, added.blocks);
      own->functions = either(own->functions, added.functions);
    }
  }
}

Reach Reach::without(const Reach& other) const {
  Reach rest = *this;
  for (LibraryReach& library : rest.libraries) {
    if (const LibraryReach* known = other.find(library.id)) {
      library.blocks = only_first(library.blocks, known->blocks);
      library.functions = only_first(library.functions, known->functions);
    }
  }
  return rest;
}

Reach reach_in(const std::filesystem::path& map, std::string target) {
  return {std::move(target), read_hit_map(map)};
}

void require_same_driver(const Reach& reach, const Reach& other, const std::string& other_name) {
  if (reach.target != other.target)
    throw InputError(other_name + " was measured on " + other.target + ", not on " + reach.target);
  for (const LibraryReach& ours : reach.libraries) {
    if (other.find(ours.id) == nullptr &&
        std::ranges::count(other.libraries, ours.name(), &LibraryReach::name) != 0)
      throw InputError(other_name + " was measured on another build of " + ours.name());
  }
}

std::vector<NamedFunction> named_functions(const Reach& reach) {
  std::vector<NamedFunction> functions;
  for (const LibraryReach& library : reach.libraries) {
    if (library.functions.empty()) continue;
    std::map<uint64_t, std::string> symbols = symbols_of(library);
    for (const uint32_t address : library.functions) {
      const std::string& symbol = symbols[address];
      functions.push_back(
          {library.id, library.name(), address,
           symbol.starts_with("_Z") ? boost::core::demangle(symbol.c_str()) : symbol,
           describe(protocol::Frame{library.path, symbol, address})});
    }
  }
  std::ranges::sort(functions, {}, &NamedFunction::label);
  return functions;
}

}  // namespace clhunt::runner::coverage
