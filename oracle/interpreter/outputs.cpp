// From the objects that a run leaves behind to expectations.
#include "oracle/interpreter/memory.hpp"
#include "oracle/interpreter/run.hpp"
#include "oracle/values/allowed.hpp"
#include "testcase/stated_lanes.hpp"

namespace clhunt::oracle::interpreter {
namespace {

// A larger buffer's expectation is its plain contents, with windows where those do not say it all.
constexpr size_t kMostListedLanes = size_t{256} << 10;
// Its contents are worked out if the run has written one lane in so many. If not, they stay as they
// began, which costs nothing.
constexpr size_t kDenseShare = 16;
// A larger buffer that is not written keeps the short list that it was filled from.
constexpr size_t kMostRepeatedLanes = 4096;

bool may_be_written(const syntax::Tree& tree, const syntax::Type& parameter) {
  if (parameter.kind == syntax::TypeKind::Image) {
    return parameter.access != syntax::ImageAccess::ReadOnly;
  }
  return !tree[parameter.element].is_const;
}

// Any write to a struct or 3-vector may change its padding. Empty if there is none.
std::vector<bool> padding_mask(const syntax::Tree& tree, const syntax::Type& parameter,
                               size_t bytes) {
  if (parameter.kind != syntax::TypeKind::Pointer) return {};
  const syntax::Type& element = tree[parameter.element];
  if (element.size == 0 || element.size > bytes) return {};
  std::vector<bool> mask;
  for (const syntax::ByteSpan& gap : padding_of(tree, element, syntax::UnionMembers::All).gaps) {
    mask.resize(element.size);
    std::fill_n(mask.begin() + static_cast<ptrdiff_t>(gap.offset), gap.size, true);
  }
  return mask;
}

bool is_left_to_the_device(Cause cause) {
  return cause != Cause::InexactOperand && cause != Cause::UnsafeMath;
}

class OutputReader {
 public:
  OutputReader(const Machine& machine, const Address& start, const Elements& layout,
               std::vector<bool> padding, Judgement& judgement)
      : machine_(machine),
        object_(*start.object),
        start_(start.offset),
        layout_(layout),
        lane_size_(byte_size(layout.type.scalar)),
        padding_(std::move(padding)),
        judgement_(judgement),
        written_(judgement.written.emplace_back()) {}

  Expectation read(const std::string& name) {
    Expectation expectation{.name = name, .is_derived = true};
    const size_t count = layout_.lane_count();
    const size_t period = std::clamp<size_t>(layout_.lanes.size(), 1, count);
    if (count <= (object_.written ? kMostListedLanes : kMostRepeatedLanes)) {
      expectation.lanes = lanes(0, count);
    } else if (!object_.written && period <= kMostRepeatedLanes) {
      expectation.lanes = lanes(0, period);
    } else {
      expectation.lanes = {Allowed{}};
      if (!machine_.sample && !object_.open) expectation.contents = layout_;
      if (object_.written) add_touched_lanes(expectation);
    }
    return expectation;
  }

 private:
  template <typename Visit>
  void for_each_touched_lane(const Visit& visit) const {
    const size_t step = layout_.type.byte_size();
    const auto width = static_cast<size_t>(layout_.type.width);
    for (size_t at = 0; at < layout_.byte_size();) {
      const size_t end =
          std::min(at + kPageBytes - (start_ + at) % kPageBytes, layout_.byte_size());
      if (object_.storage.is_touched(start_ + at)) {
        for (size_t index = at / step * width; index < end / step * width; ++index) visit(index);
      }
      at = end;
    }
  }

  void add_touched_lanes(Expectation& expectation) {
    const Scalar scalar = layout_.type.scalar;
    size_t touched = 0;
    for_each_touched_lane([&](size_t) { ++touched; });
    const bool is_dense = expectation.contents && touched > layout_.lane_count() / kDenseShare;
    Bytes dense = is_dense ? to_bytes(layout_) : Bytes();
    for_each_touched_lane([&](size_t index) {
      const Allowed result = lane(index);
      const uint64_t plain = is_dense ? result.low : layout_.lane(index);
      if (is_dense) std::memcpy(&dense[layout_.lane_offset(index)], &plain, lane_size_);
      if (result != (expectation.contents ? allowed_near(scalar, plain, 0) : Allowed{}))
        add_to_windows(expectation.windows, index, result);
    });
    if (is_dense) expectation.contents = from_bytes(layout_.type, layout_.count, std::move(dense));
  }

  std::vector<Allowed> lanes(size_t first, size_t end) {
    std::vector<Allowed> result;
    result.reserve(end - first);
    for (size_t index = first; index < end; ++index) result.push_back(lane(index));
    return result;
  }

  Allowed lane(size_t index) {
    const size_t offset = start_ + layout_.lane_offset(index);
    for (size_t at = offset; !padding_.empty() && at < offset + lane_size_; ++at) {
      if (padding_[(at - start_) % padding_.size()]) return {};
    }
    const bool is_written = object_.written && object_.log.was_written(offset, lane_size_);
    // The groups that did not run may write anywhere else.
    for (size_t at = offset; machine_.sample && at < offset + lane_size_; ++at) {
      if (!is_written || !object_.log.was_written(at, 1)) return {};
    }
    Lane value = Lane::exact(layout_.lane(index));
    if (object_.open) {
      value = Lane::unknown(*object_.open, 0);
    } else if (object_.storage.is_touched(offset)) {
      load_lanes({&object_, offset}, lane_size_, Tag::Any, {&value, 1}, 0);
    }
    const Allowed result = allowed(layout_.type.scalar, value, machine_.rules);
    if (!is_written || value.is_indeterminate()) return result;
    if (written_.empty() || written_.back().first + written_.back().count != index) {
      written_.push_back({index, 0});
    }
    ++written_.back().count;
    if (result.kind == Allowed::Kind::Anything) {
      const Cause cause = opaque(value, 0).cause;
      if (judgement_.open_because.empty()) judgement_.open_because = describe(cause);
      judgement_.is_imprecise = judgement_.is_imprecise || !is_left_to_the_device(cause);
    }
    return result;
  }

  const Machine& machine_;
  Object& object_;
  size_t start_;  // of the argument in the object
  const Elements& layout_;
  size_t lane_size_;
  std::vector<bool> padding_;
  Judgement& judgement_;
  std::vector<LaneRun>& written_;
};

}  // namespace

void collect_outputs(Machine& machine, const Invocation& invocation, Judgement& judgement) {
  const syntax::Tree& tree = machine.tree;
  for (size_t i = 0; i < invocation.arguments.size(); ++i) {
    Object& object = machine.objects[machine.bytecode.shared_slots.size() + i];
    const syntax::Type& type = tree.type_of(tree[invocation.kernel].members[i]);
    const Address start = byte_in(machine, object, 0);
    if (!object.is_output() || object.storage.size() == 0 ||
        (!may_be_written(tree, type) && (!object.written || invocation.arguments[i]->placement))) {
      continue;
    }
    std::vector<bool> padding;
    if (start.object->written) padding = padding_mask(tree, type, object.storage.size());
    judgement.expectations.push_back(OutputReader(machine, start,
                                                  *memory_of(*invocation.arguments[i]),
                                                  std::move(padding), judgement)
                                         .read(invocation.arguments[i]->name));
  }
}

}  // namespace clhunt::oracle::interpreter
