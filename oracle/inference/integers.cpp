// The value of an integer argument, by its role: an offset is 0, a stride keeps rows and planes
// apart, and anything else is the size of the data.
#include <algorithm>

#include "oracle/inference/inference.hpp"

namespace clhunt::oracle::inference {
namespace {

constexpr size_t kHighestRank = 4;
constexpr size_t kRowAlignment = 128;  // bytes: enough for any vector
constexpr size_t kFewestRows = 4;

bool name_holds(const Subject& subject, size_t position,
                std::initializer_list<std::string_view> words) {
  std::string name = subject.tree[subject.tree[subject.kernel].members[position]].name;
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  return std::ranges::any_of(
      words, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

// The end of a row is often compared with, so there the name decides.
bool is_byte_stride(const Subject& subject, size_t position) {
  const Role& role = subject.flow().role(position);
  return role.in_byte_address && (name_holds(subject, position, {"step", "stride", "pitch"}) ||
                                  (role.scales && !role.bounds && !role.divides));
}

bool is_offset(const Subject& subject, size_t position) {
  const Role& role = subject.flow().role(position);
  return role.in_address && !role.divides &&
         (name_holds(subject, position, {"off"}) ||
          (!role.scales && !role.bounds && !role.is_compared));
}

// Strides that follow each other most often rise in rank.
size_t rank_of_stride(const Subject& subject, size_t position) {
  const size_t own = subject.flow().role(position).rank;
  if (position == 0 || !subject.flow().role(position - 1).scales ||
      !is_byte_stride(subject, position - 1) || subject.flow().role(position - 1).rank > own) {
    return own == 0 && name_holds(subject, position, {"step", "pitch"}) ? 1 : own;
  }
  return std::min(std::max(own, rank_of_stride(subject, position - 1) + 1), kHighestRank);
}

size_t widest_view(const Subject& subject) {
  size_t bytes = 1;
  for (size_t position = 0; position < subject.arguments.size(); ++position) {
    const syntax::Type* view = subject.flow().role(position).viewed_as;
    if (view != nullptr) bytes = std::max<size_t>(bytes, view->size);
  }
  return bytes;
}

// A row holds the longest count that is known, given or guessed.
size_t row_length(const Subject& subject, const Guess& guess) {
  size_t length = std::max(size_of(guess), guess.global[0]);
  for (size_t position = 0; position < subject.arguments.size(); ++position) {
    if (!subject.flow().role(position).bounds || is_byte_stride(subject, position)) continue;
    const auto found = guess.integers.find(position);
    if (found != guess.integers.end() && found->second > 0) {
      length = std::max(length, static_cast<size_t>(found->second));
    }
  }
  return length;
}

size_t byte_stride(const Subject& subject, const Guess& guess, size_t rank) {
  const size_t element = widest_view(subject);
  if (rank == 0) return element;
  const size_t unit = kRowAlignment % element == 0 ? kRowAlignment : element;
  size_t stride = (row_length(subject, guess) * element + unit - 1) / unit * unit;
  for (size_t axis = 1; axis < rank; ++axis) {
    stride *= std::max(kFewestRows, guess.global[std::min(axis, guess.global.size() - 1)]);
  }
  return stride;
}

}  // namespace

size_t size_of(const Guess& guess) {
  return guess.size != 0 ? guess.size : std::ranges::max(guess.global);
}

int64_t integer_for(const Subject& subject, const Guess& guess, size_t position) {
  if (const auto found = guess.integers.find(position); found != guess.integers.end())
    return found->second;
  const Role& role = subject.flow().role(position);
  // Expected values were written for the plainest guess.
  if (!subject.given.expectations.empty()) return static_cast<int64_t>(guess.global[0]);
  size_t value = size_of(guess);
  if (is_byte_stride(subject, position)) {
    value = byte_stride(subject, guess, rank_of_stride(subject, position));
  } else if (is_offset(subject, position)) {
    // A shift of 0 would hide a race between neighbours.
    value = role.in_byte_address || name_holds(subject, position, {"off"}) ? 0 : 1;
  } else if (guess.spreads_strides && role.scales && !role.bounds) {
    for (size_t rank = 1; rank < role.rank; ++rank) value *= size_of(guess);
  }
  return static_cast<int64_t>(value);
}

}  // namespace clhunt::oracle::inference
