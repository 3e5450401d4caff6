#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

namespace clhunt::runner::coverage {

// A file that several processes have in memory at once. What one stores there outlives it.
class SharedFile {
 public:
  // Makes the file, or lengthens it with zeros. Throws std::system_error.
  SharedFile(const std::filesystem::path& path, size_t size);

  template <typename T>
  T* at(size_t offset) const {
    return reinterpret_cast<T*>(bytes_.get() + offset);
  }

 private:
  std::shared_ptr<char> bytes_;
};

}  // namespace clhunt::runner::coverage
