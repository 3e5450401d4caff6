// Appends instructions to the bytecode, and hands out registers and jump labels.
#pragma once

#include <array>
#include <map>
#include <unordered_map>

#include "oracle/interpreter/bytecode.hpp"

namespace clhunt::oracle::interpreter {

enum class Label : uint32_t {};

struct SourceLine {
  int line = 0;
  uint32_t file = 0;
};

class Assembler {
 public:
  explicit Assembler(Bytecode& bytecode) : bytecode_(bytecode) {}

  SourceLine position;  // given to the instructions that follow

  void emit(Instruction instruction);
  // Gives the instruction a temporary for its result, and returns that.
  Register produce(Instruction instruction);
  // Copies `value`, or has the instruction that has just produced it write to `target` instead.
  void assign(Register target, Register value, int width);

  Label new_label();
  void bind(Label label);
  void jump(Instruction instruction, Label target);
  void resolve_jumps();
  size_t address_of(Label label) const { return labels_[static_cast<size_t>(label)]; }

  Register permanent(int width);
  // For a value that both sides of a branch may set.
  Register typed(const syntax::Type& type);
  Register constant(const Lane& lane, int width = 1);
  std::optional<uint64_t> constant_bits(Register where) const;

  // Temporaries are used again once they are released, but never by another function.
  Register temporary(int width);
  size_t temporaries_held() const { return held_.size(); }
  void release_temporaries(size_t keep);
  void begin_function();

 private:
  Bytecode& bytecode_;
  std::vector<size_t> labels_;
  std::vector<std::pair<size_t, Label>> jumps_;
  std::map<std::tuple<uint64_t, uint64_t, int>, Register> constants_;
  std::unordered_map<Register, uint64_t> constant_bits_;
  std::vector<std::pair<Register, int>> held_;
  std::array<std::vector<Register>, 17> free_;  // by width
  std::optional<Register> just_produced_;       // a scalar
};

}  // namespace clhunt::oracle::interpreter
