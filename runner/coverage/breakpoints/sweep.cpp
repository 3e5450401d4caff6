#include "runner/coverage/breakpoints/sweep.hpp"

#include <Zydis/Decoder.h>

namespace clhunt::runner::coverage {
namespace {

// Of one byte of a function.
struct Marks {
  bool starts_instruction = false;
  bool starts_block = false;
};

bool is_padding(const ZydisDecodedInstruction& instruction) {
  return instruction.mnemonic == ZYDIS_MNEMONIC_NOP || instruction.mnemonic == ZYDIS_MNEMONIC_INT3;
}

bool never_falls_through(const ZydisDecodedInstruction& instruction) {
  return instruction.mnemonic == ZYDIS_MNEMONIC_JMP || instruction.mnemonic == ZYDIS_MNEMONIC_RET ||
         instruction.mnemonic == ZYDIS_MNEMONIC_UD2;
}

bool has_operand_relative_to_itself(const ZydisDecodedInstruction& instruction) {
  return instruction.raw.disp.size != 0 && instruction.raw.modrm.mod == 0 &&
         instruction.raw.modrm.rm == 5;
}

// False if the function may hold data, or instructions that overlap.
bool mark_blocks(const ZydisDecoder& decoder, std::span<const uint8_t> code,
                 std::vector<Marks>& marks) {
  bool follows_jump = false;
  ZydisDecodedInstruction instruction;
  for (size_t at = 0; at < code.size(); at += instruction.length) {
    if (!ZYAN_SUCCESS(ZydisDecoderDecodeInstruction(&decoder, nullptr, &code[at], code.size() - at,
                                                    &instruction)))
      return false;
    marks[at].starts_instruction = true;
    if (is_padding(instruction)) continue;
    marks[at].starts_block |= follows_jump;

    const size_t next = at + instruction.length;
    const bool jumps =
        instruction.raw.imm[0].is_relative != 0 && instruction.mnemonic != ZYDIS_MNEMONIC_CALL;
    const size_t target = next + instruction.raw.imm[0].value.s;
    if (jumps && target < code.size()) marks[target].starts_block = true;
    follows_jump = jumps || never_falls_through(instruction);

    const size_t operand = next + instruction.raw.disp.value;
    if (has_operand_relative_to_itself(instruction) && operand != 0 && operand < code.size())
      return false;
  }
  for (const Marks byte : marks) {
    if (byte.starts_block && !byte.starts_instruction) return false;
  }
  return true;
}

}  // namespace

Starts sweep(std::span<const Code> functions) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecoderEnableMode(&decoder, ZYDIS_DECODER_MODE_MINIMAL, ZYAN_TRUE);
  Starts starts;
  std::vector<Marks> marks;
  for (const auto& [address, code] : functions) {
    if (code.empty() || address + code.size() > UINT32_MAX) continue;
    marks.assign(code.size(), {});
    if (!mark_blocks(decoder, code, marks)) marks.resize(1);
    marks.front().starts_block = true;
    starts.functions.push_back(static_cast<uint32_t>(address));
    for (size_t at = 0; at < marks.size(); ++at) {
      // A trap of the driver's own must stay its own.
      if (marks[at].starts_block && code[at] != kBreakpoint)
        starts.blocks.push_back(static_cast<uint32_t>(address + at));
    }
  }
  return starts;
}

}  // namespace clhunt::runner::coverage
