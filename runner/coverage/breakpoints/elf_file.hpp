#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "process/descriptor.hpp"

struct Elf;

namespace clhunt::runner::coverage {

// Addresses are those in the file, before the loader has moved it.
struct Code {
  uint64_t address = 0;
  std::span<const uint8_t> bytes;
};

// A library for x86-64. What it hands out lasts as long as it does.
class ElfFile {
 public:
  // Nothing for any other file.
  static std::optional<ElfFile> open(const std::filesystem::path& path);

  // From the unwind tables, which a stripped library has too. Sorted, and none overlaps another.
  std::vector<Code> functions() const;
  // Tells builds apart. Many drivers have no build id, and a patched one keeps its old id.
  uint64_t code_hash() const;
  // The address of the code that is mapped from this page of the file on.
  std::optional<uint64_t> address_of_page(uint64_t offset) const;
  void for_each_function_name(
      const std::function<void(uint64_t address, std::string_view name)>& visit) const;

 private:
  struct Segment {
    uint64_t address = 0;
    uint64_t offset = 0;
    std::span<const uint8_t> bytes;
    bool is_code = false;
  };

  ElfFile() = default;
  // Empty unless one segment of that kind holds them all.
  std::span<const uint8_t> bytes_at(uint64_t address, uint64_t size, bool only_code) const;
  std::optional<int32_t> word_at(uint64_t address) const;

  process::Descriptor file_;
  std::shared_ptr<Elf> elf_;
  std::vector<Segment> segments_;
  Segment unwind_index_;
};

}  // namespace clhunt::runner::coverage
