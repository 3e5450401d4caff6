#include "testcase/argument_list.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "testcase/case_checks.hpp"
#include "testcase/input_error.hpp"
#include "testcase/shared_memory.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

void check_view_fits(const Argument& argument, const Argument& owner, size_t offset,
                     bool has_values) {
  const Elements& data = *memory_of(argument);
  const Elements* whole = memory_of(owner);
  if (whole == nullptr || owner.value.index() != argument.value.index())
    throw InputError("a buffer can only be a view of a buffer, and an image of an image");
  if (const auto* image = std::get_if<ImageArg>(&argument.value)) {
    const auto& other = std::get<ImageArg>(owner.value);
    if (offset != 0 || image->kind != other.kind || image->format != other.format ||
        image->size != other.size) {
      throw InputError("a view of an image has that image's kind, size and format, and no offset");
    }
  }
  if (offset % data.type.byte_size() != 0) {
    throw InputError(fmt::format("the offset counts bytes, and {} is not a multiple of {}'s {}",
                                 offset, name_of(data.type), data.type.byte_size()));
  }
  if (!has_values && offset + data.byte_size() > whole->byte_size()) {
    throw InputError(fmt::format(
        "the view ends at byte {}, and {} has only {}; one that goes further needs its own values",
        offset + data.byte_size(), excerpt(owner.name), whole->byte_size()));
  }
}

void check_view_values(const Argument& settled, const Elements& given) {
  const Elements& shared = *memory_of(settled);
  if (given.lanes.empty() || given == shared) return;
  for (size_t lane = 0; lane < shared.lane_count(); ++lane) {
    if (given.lane(lane) == shared.lane(lane)) continue;
    throw InputError(
        fmt::format("element {} of {} differs from the memory that it shares; a view needs no "
                    "values of its own",
                    lane / static_cast<size_t>(shared.type.width), excerpt(settled.name)));
  }
}

}  // namespace

Elements read_data_file(DataReader* data, const std::string& file, const Argument& argument) {
  if (data == nullptr)
    throw InputError("file= can only be used in a case file, beside which the data lies");
  return data->read(file, argument);
}

void set_argument(KernelRun& test, const ArgumentLine& line, DataReader* data) {
  const auto old = std::ranges::find(test.arguments, line.argument.name, &Argument::name);
  Argument& argument = old != test.arguments.end() ? *old : test.arguments.emplace_back();
  argument = line.argument;
  check_argument_limits(test.arguments);
  if (line.file) *elements_of(argument) = read_data_file(data, *line.file, argument);
}

void place_view(KernelRun& test, const ArgumentLine& line) {
  if (!line.view) return;
  std::vector<Argument>& arguments = test.arguments;
  const auto view = std::ranges::find(arguments, line.argument.name, &Argument::name);
  const auto owner = std::ranges::find(arguments, line.view->of, &Argument::name);
  if (owner == arguments.end() || owner == view)
    throw InputError("view= needs another argument's name, not " + excerpt(line.view->of));
  check_view_fits(*view, *owner, line.view->offset, !memory_of(*view)->lanes.empty());
  if (view->placement)
    throw InputError(excerpt(view->name) +
                     " has views itself; make them all views of one argument");
  size_t unused = 0;
  for (const Argument& each : arguments)
    unused = std::max(unused, each.placement ? each.placement->block + 1 : 0);
  const Placement start = owner->placement.value_or(Placement{unused, 0});
  owner->placement = start;
  view->placement = {start.block, start.offset + line.view->offset};
}

void fill_views(KernelRun& test) {
  std::vector<Argument>& arguments = test.arguments;
  // A view without values must not go before its owner, which it may equal in place and size.
  const std::vector<Argument> given = arguments;
  for (const SharedMemory& shared : find_shared_memory(given)) {
    const SharedMemory::Member& first = shared.members.front();
    for (const SharedMemory::Member& twin : shared.members) {
      Elements& data = *elements_of(arguments[first.argument]);
      const Elements& other = *memory_of(given[twin.argument]);
      if (twin.offset == 0 && twin.size == first.size && data.lanes.empty() && !other.lanes.empty())
        data = part_of(other, 0, data);
    }
  }
  settle_shared_memory(arguments);
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (arguments[index].placement) check_view_values(arguments[index], *memory_of(given[index]));
  }
}

}  // namespace clhunt::testcase
