#include "oracle/interpreter/storage.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "oracle/interpreter/fault.hpp"
#include "oracle/values/convert.hpp"

namespace clhunt::oracle::interpreter {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint64_t kEveryByte = 0x0101010101010101;

// Copies of a fixed size compile to one move each.
void copy_scalar(void* to, const void* from, size_t size) {
  switch (size) {
    case 1: std::memcpy(to, from, 1); break;
    case 2: std::memcpy(to, from, 2); break;
    case 4: std::memcpy(to, from, 4); break;
    default: std::memcpy(to, from, 8); break;
  }
}

template <typename Word>
Word read_as(const uint8_t* from) {
  Word word = 0;
  std::memcpy(&word, from, sizeof word);
  return word;
}

uint64_t read_word(const uint8_t* from, size_t size) {
  switch (size) {
    case 1: return *from;
    case 2: return read_as<uint16_t>(from);
    case 4: return read_as<uint32_t>(from);
    default: return read_as<uint64_t>(from);
  }
}

}  // namespace

std::string_view describe(Tag tag) {
  constexpr std::array<std::string_view, 8> kNames = {
      "characters", "a 16-bit integer", "a 32-bit integer", "a 64-bit integer", "half",
      "float",      "double",           "a pointer"};
  return kNames.at(static_cast<size_t>(tag));
}

void Storage::allocate(size_t capacity) {
  memory_.reset(static_cast<uint8_t*>(std::calloc(2 * capacity + 1, 1)));
  if (memory_ == nullptr) throw Fault(Problem::MemoryLimit, "there is no memory left for the run");
  capacity_ = capacity;
  bytes_ = memory_.get();
  marks_ = bytes_ + capacity;
}

void Storage::grow(size_t least) {
  const std::unique_ptr<uint8_t, Free> old = std::move(memory_);
  const size_t old_capacity = capacity_;
  allocate(std::min(std::bit_ceil(std::max({least, 4 * capacity_, kPageBytes})), size_));
  for (size_t page = 0; page < filled_.size(); ++page) {
    if (!filled_[page]) continue;
    const size_t start = page * kPageBytes;
    std::copy_n(old.get() + start, kPageBytes, bytes_ + start);
    std::copy_n(old.get() + old_capacity + start, kPageBytes, marks_ + start);
  }
  filled_.resize((capacity_ + kPageBytes - 1) / kPageBytes);
}

void Storage::reset(size_t size) {
  if (memory_ == nullptr || size > capacity_) allocate(size);
  size_ = size;
  std::fill_n(marks_, size, mark(State::Uninitialised));
}

void Storage::assign(const Bytes& bytes) {
  allocate(size_ = bytes.size());
  std::ranges::copy(bytes, bytes_);
}

void Storage::assign_lazily(const Elements& contents) {
  size_ = contents.byte_size();
  contents_ = &contents;
}

// No element is larger than a page, or lies across two.
bool Storage::fill_pages(size_t offset, size_t size) {
  if (size == 0) return false;
  if (offset + size > capacity_) grow(offset + size);
  const size_t before = filled_pages_;
  for (size_t page = offset / kPageBytes; page * kPageBytes < offset + size; ++page) {
    if (filled_[page]) continue;
    filled_[page] = true;
    ++filled_pages_;
    const size_t lanes = kPageBytes / contents_->type.byte_size() * contents_->type.width;
    const size_t end = std::min((page + 1) * lanes, contents_->lane_count());
    for (size_t index = page * lanes; index < end; ++index) {
      const uint64_t bits = contents_->lane(index);
      copy_scalar(bytes_ + contents_->lane_offset(index), &bits, byte_size(contents_->type.scalar));
    }
  }
  return filled_pages_ != before;
}

size_t Storage::footprint() const {
  constexpr size_t kBoxBytes = sizeof(Box) + 4 * sizeof(void*);
  return 2 * (contents_ == nullptr ? size_ : filled_pages_ * kPageBytes) +
         boxes_.size() * kBoxBytes;
}

bool Storage::is_plain(size_t offset, size_t size) const {
  return (read_word(&marks_[offset], size) & ~(kEveryByte * kTagMask)) == 0;
}

Lane Storage::load(size_t offset, size_t size, int line) const {
  if (is_plain(offset, size)) return Lane::exact(read_word(&bytes_[offset], size));
  return load_pieces(offset, size, line);
}

Lane Storage::load_pieces(size_t offset, size_t size, int line) const {
  if (state(offset) == State::BoxStart) {
    if (const Box& box = boxes_.at(offset); box.size == size) return box.lane;
  }
  std::array<Lane, 8> pieces{};
  for (size_t i = 0; i < size; ++i) pieces[i] = load_byte(offset + i, line);
  return size == 1 ? pieces[0] : join_bytes(std::span(pieces).first(size), line);
}

Lane Storage::load_byte(size_t offset, int line) const {
  switch (state(offset)) {
    case State::Plain: return Lane::exact(bytes_[offset]);
    case State::Uninitialised: return Lane::uninitialised(line);
    case State::Padding: return Lane::unspecified(Cause::Padding, line);
    case State::Open: return Lane::unknown(static_cast<Cause>(bytes_[offset]), line);
    default: break;
  }
  if (tag(offset) == Tag::Pointer) return Lane::unknown(Cause::ImplementationDefined, line);
  const size_t start = box_start(offset);
  const Box& box = boxes_.at(start);
  return box.size == 1 ? box.lane : byte_of(box.lane, offset - start, line);
}

void Storage::store(size_t offset, size_t size, const Lane& lane, Tag tag) {
  if (!boxes_.empty()) {
    split_box_across(offset);
    split_box_across(offset + size);
  }
  put(offset, size, lane, tag);
}

void Storage::put(size_t offset, size_t size, const Lane& lane, Tag tag) {
  State state = State::Plain;
  if (lane.is_exact() && lane.high == 0 && lane.terms.roundings == 0) {
    copy_scalar(&bytes_[offset], &lane.bits, size);
  } else if (lane.kind == Lane::Kind::Uninitialised) {
    state = State::Uninitialised;
  } else if (lane.cause == Cause::Padding) {
    state = State::Padding;
  } else {
    state = State::BoxRest;
    boxes_[offset] = {lane, size};
  }
  const uint64_t marks = kEveryByte * mark(state, tag);
  copy_scalar(&marks_[offset], &marks, size);
  if (state == State::BoxRest) marks_[offset] = mark(State::BoxStart, tag);
}

void Storage::fill(size_t offset, size_t size, State state) {
  split_box_across(offset);
  split_box_across(offset + size);
  std::fill_n(bytes_ + offset, size, 0);
  std::fill_n(marks_ + offset, size, mark(state));
}

void Storage::open(size_t offset, size_t size, Cause cause) {
  fill(offset, size, State::Open);
  std::fill_n(bytes_ + offset, size, static_cast<uint8_t>(cause));
}

void Storage::copy(size_t offset, const Storage& source, size_t source_offset, size_t size) {
  split_box_across(offset);
  split_box_across(offset + size);
  std::copy_n(source.bytes_ + source_offset, size, bytes_ + offset);
  std::copy_n(source.marks_ + source_offset, size, marks_ + offset);
  if (source.boxes_.empty()) return;
  for (size_t at = 0; at < size; ++at) {
    const size_t from = source_offset + at;
    if (source.state(from) < State::BoxStart) continue;
    const Box box = source.boxes_.at(source.box_start(from));
    if (source.state(from) == State::BoxStart && at + box.size <= size) {
      boxes_[offset + at] = box;
      at += box.size - 1;
    } else {
      put(offset + at, 1, source.load_byte(from, 0), Tag::Any);
    }
  }
}

size_t Storage::box_start(size_t offset) const {
  while (state(offset) == State::BoxRest) --offset;
  return offset;
}

void Storage::split_box_across(size_t boundary) {
  if (boundary >= std::min(size_, capacity_) || state(boundary) != State::BoxRest) return;
  const size_t start = box_start(boundary);
  // From the end, so that the box stays whole for the bytes that are still to be read.
  for (size_t at = start + boxes_.at(start).size; at-- > start;) {
    put(at, 1, load_byte(at, 0), Tag::Any);
  }
}

}  // namespace clhunt::oracle::interpreter
