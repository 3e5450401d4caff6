#include "oracle/builtins/pure/image.hpp"
#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/interpreter/races.hpp"

namespace clhunt::oracle::stateful {
namespace {

constexpr uint64_t kImageAccessSteps = 100;

Reach pixel_reach(const ImageArg& image, size_t index, AccessKind kind, int line) {
  const size_t size = pixel_type(image.format).byte_size();
  return {index * size, size, 1, kind, line};
}

Value read_pixel(const Instruction& in, WorkItem& item, const ImageArg& image, size_t index) {
  const Reach reach = pixel_reach(image, index, AccessKind::Read, in.line);
  const Address address = access(item, argument(in, item, 0), reach);
  // Without a fence, a work-item need not see even its own writes.
  if (item.has_unfenced_image_write && address.object->image != nullptr) {
    Access as_another = access_by(item, *address.object, in.line);
    as_another.item = kWholeGroup;
    check_race(item, address, reach, as_another);
  }
  Value pixel(pixel_type(image.format));
  load_lanes(address, byte_size(pixel.scalar()), Tag::Any, pixel.lanes(), in.line);
  return pixel;
}

const ImageArg& image_of(const Instruction& in, WorkItem& item) {
  return *pointee(item, argument(in, item, 0)).image;
}

const Instruction* call_read_image(const Instruction& in, WorkItem& item) {
  const ImageArg& image = image_of(in, item);
  std::optional<SamplerArg> sampler;
  if (in.site->arguments[1].type->kind == syntax::TypeKind::Sampler) {
    sampler = decode_sampler(exact_bits(argument(in, item, 1), "a sampler"));
    if (!sampler) throw Fault(Problem::BadBuiltinCall, "the sampler's flags are not valid");
  }
  const PixelSource pixels = [&](size_t index) { return read_pixel(in, item, image, index); };
  item.write(in.result, read_image(image, pixels, in.type, sampler,
                                   item.read(in.site->arguments.back()), item.context_at(in)));
  item.machine->steps += kImageAccessSteps;
  return &in + 1;
}

const Instruction* call_write_image(const Instruction& in, WorkItem& item) {
  const ImageArg& image = image_of(in, item);
  const Value coordinates = item.read(in.site->arguments[1]);
  for (const Lane& lane : coordinates.lanes()) {
    if (lane.is_exact()) continue;
    if (lane.is_indeterminate()) reject_inexact(lane, "an image coordinate");
    doubt(item, lane, "is a coordinate, which may lie outside the image");
    Object& object = pointee(item, argument(in, item, 0));
    object.written = true;
    open_object(*item.machine, object, opaque(lane, in.line).cause);
    return &in + 1;
  }
  const PixelWrite written =
      write_image(image, coordinates, item.read(in.site->arguments[2]), item.context_at(in));
  const Address address = access(item, argument(in, item, 0),
                                 pixel_reach(image, written.index, AccessKind::Write, in.line));
  store_lanes(item, address, byte_size(written.pixel.scalar()), Tag::Any, written.pixel.lanes());
  item.has_unfenced_image_write = true;
  item.machine->steps += kImageAccessSteps;
  return &in + 1;
}

const Instruction* call_image_query(const Instruction& in, WorkItem& item) {
  const std::optional<Value> answer = query_image(in.site->name, image_of(in, item));
  if (!answer) {
    throw Fault(Problem::Unsupported,
                "the oracle does not support the function " + std::string(in.site->name));
  }
  item.write(in.result, *answer);
  return &in + 1;
}

}  // namespace

bool bind_image_function(CallSite& site, Instruction& instruction) {
  // Further arguments are for mipmaps, which are not modelled.
  const size_t count = site.arguments.size();
  if (count == 0 || count > 3 || site.arguments[0].type->kind != syntax::TypeKind::Image) {
    return false;
  }
  if (site.name.starts_with("read_image")) instruction.run = call_read_image;
  if (site.name.starts_with("write_image")) instruction.run = call_write_image;
  if (site.name.starts_with("get_image_")) instruction.run = call_image_query;
  return instruction.run != nullptr;
}

}  // namespace clhunt::oracle::stateful
