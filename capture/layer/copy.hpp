#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string_view>

#include "capture/protocol.hpp"

namespace clhunt::capture::layer {

protocol::Digest digest_of(std::string_view bytes);

// The contents of a buffer or image, in the layer's own memory.
class Copy {
 public:
  // Its pages stay untouched, and cost nothing, until the driver fills them.
  explicit Copy(size_t size) : bytes_(std::make_unique_for_overwrite<char[]>(size)), size_(size) {
    bytes_in_all += size;
  }
  ~Copy() { bytes_in_all -= size_; }

  char* data() { return bytes_.get(); }
  std::string_view bytes() const { return {bytes_.get(), size_}; }

  static inline std::atomic<size_t> bytes_in_all = 0;
  protocol::Digest digest;
  std::optional<uint64_t> version;  // of the storage, where this is known to equal it

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_;
};

}  // namespace clhunt::capture::layer
