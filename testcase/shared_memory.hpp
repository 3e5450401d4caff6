// Arguments that lie in one piece of memory. See Placement.
#pragma once

#include <vector>

#include "testcase/argument.hpp"

namespace clhunt::testcase {

// Two or more arguments whose bytes overlap, directly or by way of each other.
struct SharedMemory {
  struct Member {
    size_t argument = 0;  // an index into the arguments
    size_t offset = 0;
    size_t size = 0;
  };
  // By offset, and the larger first. The first starts at 0, and the others are called its views.
  // Where members overlap, the bytes of the earlier one count.
  std::vector<Member> members;
  size_t size = 0;

  // Whether the first member holds all of this one's bytes.
  bool covers(const Member& member) const {
    return member.offset + member.size <= members.front().size;
  }
};

std::vector<SharedMemory> find_shared_memory(const std::vector<Argument>& arguments);

// Makes the contents agree where arguments overlap, and gives each placement its plainest form: an
// argument that overlaps no other has none.
void settle_shared_memory(std::vector<Argument>& arguments);

// What `like` holds if it lies `offset` bytes into `whole`. It shares the bytes where it can.
Elements part_of(const Elements& whole, size_t offset, const Elements& like);

// All the bytes of `shared`.
Elements contents_of(const SharedMemory& shared, const std::vector<Argument>& arguments);

}  // namespace clhunt::testcase
