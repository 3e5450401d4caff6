// What one thread may do with its buffers and images, and with the shared ones.
#pragma once

#include <optional>
#include <set>

#include "testcase/api/ordering.hpp"

namespace clhunt::api {

// Each throws InputError for a call that is not valid here. The calls must outlive this.
class MemoryRules {
 public:
  void create(const Call& call, bool shared);
  // `before` is complete when the command starts, and `complete` is so already.
  void use(const Call& call, size_t index, const CallSet& before, const CallSet& complete);
  void release(const Call& call, const CallSet& complete);
  void require_all_unmapped() const;

 private:
  // Bytes of a buffer that is no sub-buffer.
  struct Span {
    size_t begin = 0;
    size_t end = 0;
    bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
    auto operator<=>(const Span&) const = default;
  };
  struct Access {
    size_t command;
    Span span;
    bool writes;
  };
  // A buffer with its sub-buffers.
  struct Storage {
    const Call* made_by = nullptr;
    bool shared = false;
    std::set<Span> initialised;
    std::vector<Access> accesses;
    const Call* map = nullptr;
    size_t map_index = 0;
  };
  // What a name stands for. A command uses all of that, however few bytes it touches.
  struct View {
    std::string storage;
    Span span;
    size_t size() const { return span.end - span.begin; }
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
  // From the first byte that the call touches to the last.
  Span span_of(const Call& call, const std::string& name, size_t offset) const;
  void access(const Command& command, const std::string& name, bool writes);
  void read(const Command& command, const std::string& name, Span bytes);
  void write(const Command& command, std::optional<Span> filled);
  void read_source(const Command& command);
  void unmap(const Command& command, const CallSet& complete);

  std::map<std::string, Storage> storages_;
  std::map<std::string, View> views_;
};

}  // namespace clhunt::api
