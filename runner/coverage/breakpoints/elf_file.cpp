#include "runner/coverage/breakpoints/elf_file.hpp"

#include <fcntl.h>
#include <gelf.h>

#include <cstring>

#include "runner/coverage/breakpoints/checksum.hpp"

namespace clhunt::runner::coverage {
namespace {

constexpr uint64_t kPageBytes = 4096;

// .eh_frame_hdr starts with its version and three encodings, which all linkers choose alike. Two
// words follow, the second a count, and then for each function the offsets of its start and its
// FDE. An FDE's third word is the start again, relative to that word, and its fourth the size.
constexpr int32_t kUsualUnwindIndex = 0x3b031b01;
constexpr uint64_t kUnwindCountAt = 8;
constexpr uint64_t kUnwindRowsAt = 12;
constexpr uint64_t kUnwindRowBytes = 8;
constexpr uint64_t kFdeStartAt = 8;
constexpr uint64_t kFdeSizeAt = 12;

}  // namespace

std::optional<ElfFile> ElfFile::open(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  elf_version(EV_CURRENT);
  ElfFile library;
  library.file_ = process::Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  library.elf_.reset(elf_begin(library.file_.get(), ELF_C_READ_MMAP, nullptr), elf_end);
  Elf* const elf = library.elf_.get();
  GElf_Ehdr header{};
  if (gelf_getehdr(elf, &header) == nullptr || header.e_machine != EM_X86_64) return std::nullopt;
  size_t size = 0;
  const auto* const image = reinterpret_cast<const uint8_t*>(elf_rawfile(elf, &size));
  if (image == nullptr) return std::nullopt;
  GElf_Phdr entry{};
  for (int index = 0; gelf_getphdr(elf, index, &entry) != nullptr; ++index) {
    if (entry.p_offset > size || entry.p_filesz > size - entry.p_offset) return std::nullopt;
    const Segment segment{entry.p_vaddr,
                          entry.p_offset,
                          {image + entry.p_offset, entry.p_filesz},
                          (entry.p_flags & PF_X) != 0};
    if (entry.p_type == PT_LOAD) library.segments_.push_back(segment);
    if (entry.p_type == PT_GNU_EH_FRAME) library.unwind_index_ = segment;
  }
  return library;
}

std::span<const uint8_t> ElfFile::bytes_at(uint64_t address, uint64_t size, bool only_code) const {
  for (const Segment& segment : segments_) {
    const uint64_t into = address - segment.address;
    if ((segment.is_code || !only_code) && into < segment.bytes.size() &&
        size <= segment.bytes.size() - into)
      return segment.bytes.subspan(into, size);
  }
  return {};
}

std::optional<int32_t> ElfFile::word_at(uint64_t address) const {
  int32_t word = 0;
  const std::span<const uint8_t> bytes = bytes_at(address, sizeof word, /*only_code=*/false);
  if (bytes.empty()) return std::nullopt;
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

std::vector<Code> ElfFile::functions() const {
  const uint64_t index = unwind_index_.address;
  if (unwind_index_.bytes.size() < kUnwindRowsAt || word_at(index) != kUsualUnwindIndex) return {};
  const uint64_t count =
      std::min<uint64_t>(word_at(index + kUnwindCountAt).value_or(0),
                         (unwind_index_.bytes.size() - kUnwindRowsAt) / kUnwindRowBytes);
  std::vector<Code> found;
  uint64_t taken_until = 1;  // no function has the address 0
  for (uint64_t number = 0; number < count; ++number) {
    const uint64_t row = index + kUnwindRowsAt + number * kUnwindRowBytes;
    const uint64_t start = index + word_at(row).value_or(0);
    const uint64_t fde = index + word_at(row + sizeof(int32_t)).value_or(0);
    if (start < taken_until || fde + kFdeStartAt + word_at(fde + kFdeStartAt).value_or(0) != start)
      continue;
    const auto bytes = bytes_at(start, word_at(fde + kFdeSizeAt).value_or(0), /*only_code=*/true);
    if (bytes.empty()) continue;
    found.push_back({start, bytes});
    taken_until = start + bytes.size();
  }
  return found;
}

uint64_t ElfFile::code_hash() const {
  uint64_t hash = checksum(unwind_index_.bytes, unwind_index_.address);
  for (const Segment& segment : segments_) {
    if (segment.is_code) hash = checksum(segment.bytes, hash + segment.address);
  }
  return hash;
}

std::optional<uint64_t> ElfFile::address_of_page(uint64_t offset) const {
  for (const Segment& segment : segments_) {
    if (segment.is_code && offset + kPageBytes > segment.offset &&
        offset < segment.offset + segment.bytes.size())
      return segment.address - segment.offset + offset;
  }
  return std::nullopt;
}

void ElfFile::for_each_function_name(
    const std::function<void(uint64_t address, std::string_view name)>& visit) const {
  Elf* const elf = elf_.get();
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section != nullptr;
       section = elf_nextscn(elf, section)) {
    GElf_Shdr header{};
    gelf_getshdr(section, &header);
    if (header.sh_type != SHT_SYMTAB && header.sh_type != SHT_DYNSYM) continue;
    Elf_Data* const symbols = elf_getdata(section, nullptr);
    GElf_Sym symbol{};
    for (int index = 0; gelf_getsym(symbols, index, &symbol) != nullptr; ++index) {
      if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx == SHN_UNDEF) continue;
      if (const char* name = elf_strptr(elf, header.sh_link, symbol.st_name))
        visit(symbol.st_value, name);
    }
  }
}

}  // namespace clhunt::runner::coverage
