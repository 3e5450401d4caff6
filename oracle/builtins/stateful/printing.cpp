#include "oracle/builtins/pure/printf.hpp"
#include "oracle/builtins/stateful/bind.hpp"
#include "oracle/interpreter/promises.hpp"

namespace clhunt::oracle::stateful {
namespace {

constexpr uint64_t kPrintfSteps = 200;
// A device may drop what overflows its buffer. That holds at least 1 MB, but not only text.
constexpr size_t kLongestOutput = size_t{64} << 10;

std::string read_string(WorkItem& item, const Lane& pointer, int line) {
  std::string text;
  while (true) {
    const Address address = access(item, pointer, {text.size(), 1, 1, AccessKind::Read, line});
    const uint64_t letter =
        exact_bits(address.object->storage.load(address.offset, 1, line), "printf");
    if (letter == 0) return text;
    text += static_cast<char>(letter);
  }
}

PrintfArgument printf_argument(const Instruction& in, WorkItem& item, size_t index) {
  const Operand& operand = in.site->arguments[index];
  if (operand.type->kind == syntax::TypeKind::Numeric) return item.read(operand);
  if (operand.is_string_literal) return read_string(item, item[operand.where], in.line);
  return Value(Scalar::ULong, Lane::unknown(Cause::ImplementationDefined, in.line));
}

}  // namespace

const Instruction* call_printf(const Instruction& in, WorkItem& item) {
  check_may_have_effect(item, "prints");
  const syntax::Tree& tree = item.machine->tree;
  std::vector<PrintfArgument> arguments;
  for (size_t i = 1; i < in.site->arguments.size(); ++i) {
    arguments.push_back(printf_argument(in, item, i));
  }
  const std::optional<std::string> text =
      format_printf(read_string(item, argument(in, item, 0), in.line), arguments,
                    {tree.language_version, static_cast<size_t>(tree.address_bits / 8)});
  PrintLog& log = item.machine->printed;
  ++log.calls;
  size_t argument_bytes = 0;
  for (const Operand& operand : in.site->arguments)
    argument_bytes += std::max<size_t>(operand.type->size, 4);
  log.buffer_bytes += std::max(text ? text->size() : 0, argument_bytes);
  log.is_fixed = log.is_fixed && text && item.machine->fork == nullptr &&
                 log.text.size() + text->size() <= kLongestOutput;
  if (log.is_fixed && !text->empty()) {
    log.text += *text;
    log.printers.insert(item.number);
    log.has_partial_line = log.has_partial_line || text->back() != '\n';
  }
  // It gives 0, or -1 whenever the device finds that it has failed.
  item[in.result] = Lane::unknown(Cause::ImplementationDefined, in.line);
  item.machine->steps += kPrintfSteps;
  return &in + 1;
}

}  // namespace clhunt::oracle::stateful
