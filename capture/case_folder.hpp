// The folder that a capture fills. Only its owner can read the files, and their size is bounded.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "capture/protocol.hpp"
#include "process/descriptor.hpp"

namespace clhunt::capture {

// Relative to the folder.
std::string data_file_name(protocol::Digest digest);
std::string module_file_name(protocol::Digest digest);

class CaseFolder {
 public:
  // It is removed with its last owner, unless it was kept.
  struct File {
    std::string name;
    uint64_t bytes = 0;
    bool is_kept = false;
  };
  using Held = std::shared_ptr<File>;
  using Write = std::function<int(const std::string& path)>;  // gives errno, or 0

  // Takes `out` if that is new or empty, and else a new folder in it. Throws InputError.
  CaseFolder(const std::filesystem::path& out, uint64_t most_bytes);
  ~CaseFolder();
  CaseFolder(const CaseFolder&) = delete;
  CaseFolder& operator=(const CaseFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  uint64_t kept_bytes() const { return kept_bytes_; }
  bool has_room_for(uint64_t bytes) const;

  // These throw std::system_error. A case appears, or replaces `file`, in one step.
  void write_case(Held& file, const std::string& name, std::string_view text);
  Held write_data(const protocol::Block& block, const Write& write);
  Held write_module(protocol::Digest digest, std::string_view bytes);
  // Null if no file holds these bytes.
  Held find_data(protocol::Digest digest) const;

  // Half of the room is left for what is in flight.
  bool may_keep(std::span<const Held> files) const;
  void keep(std::span<const Held> files);

 private:
  Held hold(std::string name, uint64_t bytes, std::optional<protocol::Digest> digest);

  std::filesystem::path path_;
  process::Descriptor folder_;
  uint64_t most_bytes_;
  uint64_t used_bytes_ = 0;
  uint64_t kept_bytes_ = 0;
  std::map<protocol::Digest, std::weak_ptr<File>> data_;
  std::vector<Held> kept_;
};

}  // namespace clhunt::capture
