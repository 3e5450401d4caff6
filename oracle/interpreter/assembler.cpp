#include "oracle/interpreter/assembler.hpp"

#include "oracle/interpreter/handlers.hpp"

namespace clhunt::oracle::interpreter {

void Assembler::emit(Instruction instruction) {
  instruction.line = position.line;
  instruction.file = position.file;
  bytecode_.code.push_back(instruction);
  just_produced_.reset();
}

Register Assembler::produce(Instruction instruction) {
  instruction.result = temporary(instruction.width);
  emit(instruction);
  if (instruction.width == 1) just_produced_ = instruction.result;
  return instruction.result;
}

void Assembler::assign(Register target, Register value, int width) {
  if (just_produced_ == value) {
    bytecode_.code.back().result = target;
    just_produced_.reset();
  } else {
    emit({.run = op::move, .result = target, .a = value, .width = static_cast<uint8_t>(width)});
  }
}

Label Assembler::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::bind(Label label) {
  labels_[static_cast<size_t>(label)] = bytecode_.code.size();
  just_produced_.reset();
}

void Assembler::jump(Instruction instruction, Label target) {
  jumps_.emplace_back(bytecode_.code.size(), target);
  emit(instruction);
}

void Assembler::resolve_jumps() {
  for (const auto& [from, label] : jumps_) {
    bytecode_.code[from].jump = static_cast<int32_t>(address_of(label) - from);
  }
}

Register Assembler::permanent(int width) {
  const auto first = static_cast<Register>(bytecode_.registers.size());
  bytecode_.registers.resize(first + width, Lane::uninitialised(0));
  bytecode_.register_types.resize(first + width);
  return first;
}

Register Assembler::typed(const syntax::Type& type) {
  const Register first = permanent(shape_of(type).width);
  std::fill(bytecode_.register_types.begin() + first, bytecode_.register_types.end(), &type);
  return first;
}

Register Assembler::constant(const Lane& lane, int width) {
  const auto [entry, is_new] = constants_.try_emplace({lane.bits, lane.high, width});
  if (is_new) {
    entry->second = permanent(width);
    std::fill_n(&bytecode_.registers[entry->second], width, lane);
    if (lane.high == 0) constant_bits_[entry->second] = lane.bits;
  }
  return entry->second;
}

std::optional<uint64_t> Assembler::constant_bits(Register where) const {
  const auto found = constant_bits_.find(where);
  return found == constant_bits_.end() ? std::nullopt : std::optional(found->second);
}

Register Assembler::temporary(int width) {
  std::vector<Register>& spare = free_.at(width);
  if (spare.empty()) spare.push_back(permanent(width));
  held_.emplace_back(spare.back(), width);
  spare.pop_back();
  return held_.back().first;
}

void Assembler::release_temporaries(size_t keep) {
  for (; held_.size() > keep; held_.pop_back()) {
    free_.at(held_.back().second).push_back(held_.back().first);
  }
  just_produced_.reset();
}

void Assembler::begin_function() {
  held_.clear();
  free_ = {};
}

}  // namespace clhunt::oracle::interpreter
