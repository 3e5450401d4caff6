#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace clhunt::runner::coverage {

// Empty if it is no plain file, or cannot be read.
inline std::string contents_or_nothing(const std::filesystem::path& path) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return {};
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) return {};
  return bytes;
}

}  // namespace clhunt::runner::coverage
