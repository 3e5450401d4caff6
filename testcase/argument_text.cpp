#include "testcase/argument_text.hpp"

#include <fmt/core.h>

#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/limits.hpp"
#include "testcase/line_settings.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

constexpr NumericType kNullPointee{Scalar::UChar};

// Keywords are read in any letter case, and with OpenCL C's optional underscores.
std::string take_keyword(std::string_view& text) {
  std::string keyword = lower_case(take_word(text, " \t,["));
  return keyword.starts_with("__") ? keyword.substr(2) : keyword;
}

template <typename Enum, size_t Count>
Enum take_choice(std::string_view& text, const EnumNames<Enum, Count>& choices) {
  const std::string word = take_keyword(text);
  if (const auto choice = choices.parse(word)) return *choice;
  throw InputError(fmt::format("expected one of {}; not {}",
                               join_words({choices.names.begin(), choices.names.end()}, ", "),
                               excerpt(word)));
}

// The sizes in the square brackets that `text` starts with; none if there are no brackets.
std::vector<size_t> take_extents(std::string_view& text) {
  text = trim(text);
  if (!text.starts_with('[')) return {};
  const size_t close = text.find(']');
  if (close == std::string_view::npos) throw InputError("'[' is not closed");
  std::vector<size_t> extents = parse_sizes(text.substr(1, close - 1));
  text.remove_prefix(close + 1);
  return extents;
}

void read_values(Elements& elements, std::string_view text) {
  const Scalar scalar = elements.type.scalar;
  for (const std::string_view word : split_values(text, scalar, elements.lane_count())) {
    elements.lanes.push_back(parse_lane(scalar, word));
  }
}

size_t extent_count(ImageKind kind) {
  if (kind == ImageKind::Image1d || kind == ImageKind::Image1dBuffer) return 1;
  return kind == ImageKind::Image2d || kind == ImageKind::Image1dArray ? 2 : 3;
}

ImageArg parse_image(ImageKind kind, std::string_view text) {
  const std::vector<size_t> extents = take_extents(text);
  if (extents.size() != extent_count(kind)) {
    throw InputError(fmt::format("{} needs {} size(s) in square brackets",
                                 kImageKindNames.name(kind), extent_count(kind)));
  }
  ImageArg image{kind};
  image.format.order = take_choice(text, kChannelOrderNames);
  image.format.type = take_choice(text, kChannelTypeNames);
  image.data.type = pixel_type(image.format);
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    if (extents[axis] == 0) throw InputError("an image cannot have a size of zero");
    check_element_count(image.data.type, extents[axis]);
    image.size.at(axis) = extents[axis];
    image.data.count *= extents[axis];
    check_element_count(image.data.type, image.data.count);
  }
  read_values(image.data, text);
  return image;
}

constexpr EnumNames<bool, 2> kCoordinateNames{{"unnormalized", "normalized"}};

void refuse_leftover(std::string_view text) {
  if (!trim(text).empty()) throw InputError("unexpected " + excerpt(trim(text)));
}

SamplerArg parse_sampler(std::string_view text) {
  const SamplerArg sampler{take_choice(text, kCoordinateNames), take_choice(text, kAddressingNames),
                           take_choice(text, kFilterNames)};
  refuse_leftover(text);
  return sampler;
}

decltype(Argument::value) parse_numbers(const std::string& keyword, std::string_view text,
                                        bool has_file) {
  const bool qualified =
      keyword == "local" || keyword == "struct" || keyword == "global" || keyword == "constant";
  const std::string type_name = qualified ? take_keyword(text) : keyword;
  const auto type = parse_numeric_type(type_name);
  if (!type) {
    throw InputError(fmt::format(
        "unknown type {}; expected a form such as int, float4[16], local uint[8], struct "
        "uchar[12], image2d[4x4], sampler or null",
        excerpt(type_name)));
  }
  const std::vector<size_t> extents = take_extents(text);
  if (extents.size() > 1 || (qualified && extents.empty())) {
    throw InputError(fmt::format("expected one element count, as in {}[16]", type_name));
  }
  Elements elements{*type, extents.empty() ? 1 : extents[0]};
  check_element_count(*type, elements.count);
  if (elements.count == 0 && (keyword == "local" || keyword == "struct")) {
    throw InputError(fmt::format("a {} argument cannot be empty", keyword));
  }
  if (keyword == "local") {
    refuse_leftover(text);
    return LocalArg{*type, elements.count};
  }
  read_values(elements, text);
  if (extents.empty() && elements.lanes.empty() && !has_file)
    throw InputError("the value is missing");
  if (extents.empty() || keyword == "struct") return ValueArg{std::move(elements)};
  return BufferArg{std::move(elements)};
}

decltype(Argument::value) parse_argument_value(std::string_view text, bool has_file) {
  const std::string keyword = take_keyword(text);
  if (keyword == "sampler") return parse_sampler(text);
  if (const auto kind = kImageKindNames.parse(keyword)) return parse_image(*kind, text);
  if (keyword != "null") return parse_numbers(keyword, text, has_file);
  refuse_leftover(text);
  return BufferArg{{kNullPointee, 0}};
}

View parse_view(std::string_view text) {
  View view{std::string(take_word(text, "+"))};
  if (text.find('-') != std::string_view::npos) throw InputError("an offset cannot be negative");
  if (!text.empty()) view.offset = parse_lane(Scalar::ULong, text.substr(1));
  if (view.offset > kMaxArgumentBytes) throw InputError("the view's offset is too large");
  return view;
}

ArgumentLine parse_after_name(std::string_view name, std::string_view text) {
  const LineSettings settings = split_settings(text, {"file", "view"});
  ArgumentLine line{.file = settings.find("file")};
  line.argument = {std::string(name), parse_argument_value(settings.rest, line.file.has_value())};
  const Elements* data = elements_of(line.argument);
  if (line.file && data == nullptr) throw InputError("it has no contents to take from a file");
  if (line.file && !data->lanes.empty()) throw InputError("it has both values and a file");
  if (const std::optional<std::string> view = settings.find("view")) {
    if (memory_of(line.argument) == nullptr || data->count == 0)
      throw InputError("only a buffer or an image can be a view");
    line.view = parse_view(*view);
  }
  return line;
}

std::string format_value(const ValueArg& value) {
  const Elements& data = value.data;
  if (data.count == 1) return name_of(data.type);
  return fmt::format("struct {}[{}]", name_of(data.type), data.count);
}

std::string format_value(const BufferArg& buffer) {
  const Elements& data = buffer.data;
  if (data.count == 0 && data.type == kNullPointee) return "null";
  return fmt::format("{}[{}]", name_of(data.type), data.count);
}

std::string format_value(const LocalArg& local) {
  return fmt::format("local {}[{}]", name_of(local.type), local.count);
}

std::string format_value(const ImageArg& image) {
  std::vector<std::string> extents(extent_count(image.kind));
  for (size_t axis = 0; axis < extents.size(); ++axis) {
    extents[axis] = std::to_string(image.size.at(axis));
  }
  return fmt::format("{}[{}] {} {}", kImageKindNames.name(image.kind), join_words(extents, "x"),
                     kChannelOrderNames.name(image.format.order),
                     kChannelTypeNames.name(image.format.type));
}

std::string format_value(const SamplerArg& sampler) {
  return fmt::format("sampler {} {} {}", kCoordinateNames.name(sampler.normalized),
                     kAddressingNames.name(sampler.addressing), kFilterNames.name(sampler.filter));
}

}  // namespace

ArgumentLine parse_argument_line(std::string_view text) {
  const std::string_view name = take_word(text, " \t,");
  if (!is_identifier(name) && !(name.starts_with('#') && is_decimal(name.substr(1)))) {
    throw InputError("expected a parameter's name, not " + excerpt(name));
  }
  try {
    return parse_after_name(name, text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("argument {}: {}", excerpt(name), error.what()));
  }
}

Argument parse_argument(std::string_view text) {
  ArgumentLine line = parse_argument_line(text);
  if (line.file || line.view) throw InputError("file= and view= cannot be used here");
  return std::move(line.argument);
}

std::string format_values(const Elements& elements) {
  std::string text = elements.lanes.empty() && elements.count != 0 ? " 0" : "";
  for (const uint64_t bits : elements.lanes) text += ' ' + format_lane(elements.type.scalar, bits);
  return text;
}

std::string format_argument(const Argument& argument) {
  const Elements* data = elements_of(argument);
  return format_declaration(argument) + (data != nullptr ? format_values(*data) : "");
}

std::string format_declaration(const Argument& argument) {
  return argument.name + ' ' +
         std::visit([](const auto& value) { return format_value(value); }, argument.value);
}

void check_listable(const Elements& data) {
  if (data.lane_count() > kMaxListedValues) {
    throw InputError(fmt::format("more than the limit of {} listed values", kMaxListedValues));
  }
}

void check_element_count(NumericType type, size_t count) {
  if (count > kMaxArgumentBytes / type.byte_size()) {
    throw InputError(fmt::format("{}[{}] is larger than the limit of {} MiB", name_of(type), count,
                                 kMaxArgumentBytes >> 20));
  }
}

}  // namespace clhunt::testcase
