// What one thread may do with its buffers and images, and with the shared ones.
#pragma once

#include <optional>

#include "corpus/api/ordering.hpp"

namespace clhunt::api {

// Each throws InputError for a call that is not valid here. The calls must outlive this.
class MemoryRules {
 public:
  void create(const Call& call, bool shared);
  // `before` is complete when the command starts, and `complete` is so already.
  void use(const Call& call, size_t index, const CallSet& before, const CallSet& complete);
  void release(const std::string& name);
  void require_all_unmapped() const;

 private:
  // A buffer with its sub-buffers counts as one unit.
  struct Storage {
    const Call* made_by = nullptr;
    bool shared = false;
    bool initialised = false;
    CallSet readers;
    CallSet writers;
    const Call* map = nullptr;
    size_t map_index = 0;
  };
  struct View {
    std::string storage;
    size_t size = 0;
  };
  struct Command {
    const Call& call;
    size_t index;
    const CallSet& before;
  };

  Storage& storage_of(const std::string& name);
  void create_sub_buffer(const Call& call);
  void check_range(const Call& call, const std::string& name, size_t offset);
  void check_flags(const Call& call);
  void read(const Command& command, const std::string& name);
  void write(const Command& command, bool covers_all);
  void read_source(const Command& command);
  void unmap(const Command& command, const CallSet& complete);

  std::map<std::string, Storage> storages_;
  std::map<std::string, View> views_;
};

}  // namespace clhunt::api
