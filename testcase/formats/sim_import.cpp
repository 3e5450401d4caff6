#include <fmt/core.h>

#include <algorithm>

#include "testcase/argument_text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/input_error.hpp"
#include "testcase/lane_text.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// The words of a .sim file; `<` and `>` are words of their own.
class SimWords {
 public:
  explicit SimWords(std::string_view text) : rest_(text) {}
  int line() const { return line_; }

  bool at_end() {
    while (trim(current_).empty() && !rest_.empty()) {
      current_ = take_line(rest_);
      current_ = current_.substr(0, current_.find('#'));
      ++line_;
    }
    current_ = trim(current_);
    return current_.empty();
  }

  std::string_view next(std::string_view wanted) {
    if (at_end()) throw InputError(fmt::format("the file ends before {}", wanted));
    const std::string_view word =
        current_.substr(0, std::max<size_t>(current_.find_first_of(" \t<>"), 1));
    current_.remove_prefix(word.size());
    return word;
  }

 private:
  std::string_view rest_;
  std::string_view current_;
  int line_ = 0;
};

struct SimHeader {
  size_t bytes = 0;
  std::optional<NumericType> type;
  std::string_view fill;
  std::string_view range;
  bool has_values = true;
  bool null = false;
  bool hex = false;
};

SimHeader read_sim_header(SimWords& words, const Parameter& parameter) {
  const std::string wanted = fmt::format("the <...> header of '{}'", parameter.name);
  if (words.next(wanted) != "<") throw InputError("expected " + wanted);
  SimHeader header;
  for (auto word = words.next("'>'"); word != ">"; word = words.next("'>'")) {
    if (word.starts_with("size=")) {
      header.bytes = parse_lane(Scalar::ULong, word.substr(5));
    } else if (word.starts_with("fill=")) {
      header.fill = word.substr(5);
    } else if (word.starts_with("range=")) {
      header.range = word.substr(6);
    } else if (const auto type = parse_numeric_type(word)) {
      header.type = type;
    } else if (word == "noinit") {
      header.has_values = false;
    } else if (word == "null") {
      header.null = true;
    } else if (word == "hex") {
      header.hex = true;
    } else if (word != "dump" && word != "ro" && word != "wo") {
      throw InputError("unknown word " + excerpt(word));
    }
  }
  return header;
}

uint64_t parse_sim_value(const SimHeader& header, Scalar scalar, std::string_view word) {
  const bool bare_hex = header.hex && is_integer(scalar) && !lower_case(word).starts_with("0x");
  return parse_lane(scalar, fmt::format("{}{}", bare_hex ? "0x" : "", word));
}

// Oclgrind adds the step up in the element's own type.
void fill_sim_range(Elements& data, const SimHeader& header) {
  const Scalar scalar = data.type.scalar;
  const auto parts = split_words(header.range, ":");
  if (parts.size() != 3) throw InputError("expected range=START:STEP:END");
  check_listable(data);
  uint64_t value = parse_sim_value(header, scalar, parts[0]);
  const uint64_t step = parse_sim_value(header, scalar, parts[1]);
  while (data.lanes.size() < data.count) {
    data.lanes.push_back(value);
    value = is_integer(scalar)
                ? (value + step) & bit_mask(scalar)
                : encode_float(scalar, decode_float(scalar, value) + decode_float(scalar, step));
  }
  if (is_integer(scalar) &&
      data.lane(data.count - 1) != parse_sim_value(header, scalar, parts[2])) {
    throw InputError("the range does not fill the size exactly");
  }
}

// A by-value vector arrives as a list of scalars, with a fourth slot after three lanes.
ValueArg as_sim_value(const Elements& data, const Parameter& parameter) {
  if (!parameter.type || parameter.type->byte_size() != data.byte_size()) return {data};
  return {from_bytes(*parameter.type, 1, to_bytes(data))};
}

Argument read_sim_argument(SimWords& words, const Parameter& parameter) {
  const SimHeader header = read_sim_header(words, parameter);
  const std::optional<NumericType> type = header.type ? header.type : parameter.type;
  const NumericType element{type ? type->scalar : Scalar::UChar};
  if (header.null) return {parameter.name, BufferArg{{element, 0}}};
  if (header.bytes == 0 || header.bytes % element.byte_size() != 0) {
    throw InputError(fmt::format("'{}' needs a size that is a multiple of {}", parameter.name,
                                 element.byte_size()));
  }
  Elements data{element, header.bytes / element.byte_size()};
  check_element_count(element, data.count);
  if (parameter.local) return {parameter.name, LocalArg{element, data.count}};
  if (!type && header.has_values)
    throw InputError(fmt::format("the header of '{}' must name a type", parameter.name));
  if (!header.fill.empty()) {
    data.lanes = {parse_sim_value(header, element.scalar, header.fill)};
  } else if (!header.range.empty()) {
    fill_sim_range(data, header);
  } else if (header.has_values) {
    const std::string wanted = fmt::format("all {} values of '{}'", data.count, parameter.name);
    while (data.lanes.size() < data.count)
      data.lanes.push_back(parse_sim_value(header, element.scalar, words.next(wanted)));
  }
  if (parameter.pointer) return {parameter.name, BufferArg{std::move(data)}};
  return {parameter.name, as_sim_value(data, parameter)};
}

Imported read_simulation(SimWords& words, const std::filesystem::path& folder) {
  // Oclgrind looks in the working folder only, which is mostly the one that holds the .sim file.
  std::filesystem::path program = words.next("the program's path");
  std::error_code ignored;
  if (std::filesystem::exists(folder / program, ignored)) program = folder / program;
  Case whole = parse_case(read_named_source(program), program.string());
  KernelRun& test = whole.run();
  std::vector<std::string> remarks;
  if (!test.expectations.empty() || test.printed) {
    remarks.push_back(
        fmt::format("this file gives the launch, so the output that {} expects does not apply",
                    program.string()));
  }
  test.arguments.clear();
  test.expectations.clear();
  test.printed.reset();
  whole.recorded.clear();
  test.launch = {};
  test.kernel = words.next("the kernel's name");
  for (std::vector<size_t>* sizes : {&test.launch.global, &test.launch.local}) {
    while (sizes->size() < 3)
      sizes->push_back(parse_lane(Scalar::ULong, words.next("the launch sizes")));
  }
  const std::vector<KernelPrototype> kernels = find_kernels(test.source);
  const auto kernel = std::ranges::find(kernels, test.kernel, &KernelPrototype::name);
  if (kernel == kernels.end()) {
    throw InputError(fmt::format("cannot see the parameters of kernel {} in {}",
                                 excerpt(test.kernel), program.string()));
  }
  for (const Parameter& parameter : kernel->parameters)
    test.arguments.push_back(read_sim_argument(words, parameter));
  if (!words.at_end())
    throw InputError("unexpected " + excerpt(words.next("")) + " after the last argument");
  return {"", program, std::move(whole), std::move(remarks)};
}

}  // namespace

std::vector<Imported> import_sim(const ImportedFile& file) {
  if (lower_case(file.path.extension().string()) != ".sim") return {};
  SimWords words(file.text);
  try {
    return {read_simulation(words, file.path.parent_path())};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}:{}: {}", file.path.string(), words.line(), error.what()));
  }
}

}  // namespace clhunt::testcase
