#include "generator/kernel/printer.hpp"

#include <array>

namespace clhunt::generator {
namespace {

constexpr size_t kLineLength = 100;

// Loosest first.
enum class Binding : uint8_t {
  Assignment,
  Conditional,
  Logical,
  Bitwise,
  Comparison,
  Shift,
  Additive,
  Multiplicative,
  Prefix,
  Postfix
};

struct OpSpelling {
  std::string_view symbol;
  Binding binding;
};

OpSpelling spelling_of(Op op) {
  using enum Binding;
  static constexpr std::array<OpSpelling, 18> kSpellings = {{{"*", Multiplicative},
                                                             {"/", Multiplicative},
                                                             {"%", Multiplicative},
                                                             {"+", Additive},
                                                             {"-", Additive},
                                                             {"<<", Shift},
                                                             {">>", Shift},
                                                             {"<", Comparison},
                                                             {"<=", Comparison},
                                                             {">", Comparison},
                                                             {">=", Comparison},
                                                             {"==", Comparison},
                                                             {"!=", Comparison},
                                                             {"&", Bitwise},
                                                             {"^", Bitwise},
                                                             {"|", Bitwise},
                                                             {"&&", Logical},
                                                             {"||", Logical}}};
  return kSpellings.at(static_cast<size_t>(op));
}

Binding binding_of(const Expr& expr) {
  switch (expr.form) {
    case Expr::Form::Assignment:
    case Expr::Form::Compound: return Binding::Assignment;
    case Expr::Form::Conditional: return Binding::Conditional;
    case Expr::Form::Binary: return spelling_of(expr.op).binding;
    case Expr::Form::Prefix:
    case Expr::Form::Cast:
    case Expr::Form::VectorLiteral: return Binding::Prefix;
    case Expr::Form::Literal: return expr.text[0] == '-' ? Binding::Prefix : Binding::Postfix;
    default: return Binding::Postfix;
  }
}

std::string print_at_least(Binding needed, const Expr& expr) {
  return binding_of(expr) < needed ? "(" + print(expr) + ")" : print(expr);
}

// Shifts and bitwise operators bracket every other operator, as compilers ask people to.
std::string print_operand(const Expr& parent, size_t side) {
  const Expr& operand = parent.operands[side];
  const Binding own = binding_of(parent);
  const bool chains = side == 0 && operand.form == Expr::Form::Binary && operand.op == parent.op;
  if (own == Binding::Comparison) {
    const bool negated = operand.form == Expr::Form::Prefix && operand.text == "!";
    return print_at_least(negated ? Binding::Postfix : Binding::Shift, operand);
  }
  if (chains) return print(operand);
  if (own == Binding::Logical) return print_at_least(Binding::Comparison, operand);
  if (own == Binding::Bitwise || own == Binding::Shift) {
    return print_at_least(Binding::Prefix, operand);
  }
  return print_at_least(side == 0 ? own : static_cast<Binding>(static_cast<int>(own) + 1), operand);
}

std::string print_list(const std::vector<Expr>& items) {
  std::string text;
  for (const Expr& item : items) text += (text.empty() ? "" : ", ") + print(item);
  return text;
}

std::string print_prefix(const Expr& expr) {
  const std::string operand = print_at_least(Binding::Prefix, expr.operands[0]);
  return operand[0] == '-' ? expr.text + "(" + operand + ")" : expr.text + operand;
}

std::string print_member(const Expr& expr) {
  const Expr& owner = expr.operands[0];
  const bool through_pointer = owner.form == Expr::Form::Prefix && owner.text == "*";
  const bool is_swizzle = owner.type.width > 1;
  if (through_pointer && !is_swizzle) {
    return print_at_least(Binding::Postfix, owner.operands[0]) + "->" + expr.text;
  }
  return print_at_least(Binding::Postfix, owner) + "." + expr.text;
}

class Writer {
 public:
  // A long line breaks after its last comma or binary operator that fits.
  void line(int depth, std::string_view text) {
    size_t indent = 2 * static_cast<size_t>(depth);
    const size_t continuation = indent + 4;
    while (indent + text.size() > kLineLength) {
      const size_t cut = break_point(text, kLineLength - indent);
      if (cut == 0) break;
      text_.append(indent, ' ').append(text.substr(0, cut)).append("\n");
      text.remove_prefix(cut + 1);
      indent = continuation;
    }
    text_.append(indent, ' ').append(text).append("\n");
  }

  void block(int depth, const Block& statements) {
    for (const Statement& each : statements) statement(depth, each);
  }

  void paragraph() {
    if (!text_.empty()) text_ += '\n';
  }

  std::string take() { return std::move(text_); }

 private:
  static size_t break_point(std::string_view text, size_t room) {
    if (text.find('"') != std::string_view::npos) return 0;
    for (size_t at = room; at > 20; --at) {
      if (text[at] == ' ' && std::string_view(",+-^|&?:").find(text[at - 1]) != text.npos)
        return at;
    }
    return 0;
  }

  static std::string simple(const Statement& statement) {
    if (statement.parts.empty()) return statement.text + ";";
    const char* gap = statement.form == Statement::Form::Declaration ? " = " : " ";
    return statement.text + (statement.text.empty() ? "" : gap) + print(statement.parts[0]) + ";";
  }

  void braced(int depth, const std::string& head, const Block& body, const std::string& end = "}") {
    line(depth, head + " {");
    block(depth + 1, body);
    line(depth, end);
  }

  void controlled(int depth, const std::string& head, const Block& body) {
    if (body.size() == 1 && body[0].form == Statement::Form::Plain) {
      const std::string whole = head + " " + simple(body[0]);
      if (2 * static_cast<size_t>(depth) + whole.size() <= kLineLength) return line(depth, whole);
    }
    braced(depth, head, body);
  }

  void branch(int depth, const std::string& lead, const Statement& choice) {
    const std::string head = lead + "if (" + print(choice.parts[0]) + ")";
    if (choice.otherwise.empty()) {
      return lead.empty() ? controlled(depth, head, choice.body) : braced(depth, head, choice.body);
    }
    line(depth, head + " {");
    block(depth + 1, choice.body);
    if (choice.otherwise.size() == 1 && choice.otherwise[0].form == Statement::Form::If) {
      return branch(depth, "} else ", choice.otherwise[0]);
    }
    braced(depth, "} else", choice.otherwise);
  }

  void switch_case(int depth, const Statement& arm) {
    bool declares = false;
    for (const Statement& each : arm.body) declares |= each.form == Statement::Form::Declaration;
    if (declares) return braced(depth, arm.text + ":", arm.body);
    line(depth, arm.text + ":");
    block(depth + 1, arm.body);
  }

  void statement(int depth, const Statement& it) {
    const auto part = [&](size_t index) { return print(it.parts[index]); };
    using enum Statement::Form;
    switch (it.form) {
      case Plain:
      case Declaration: return line(depth, simple(it));
      case Line: return line(depth, it.text);
      case Label: return line(depth - 1, it.text + ":;");
      case Case: return switch_case(depth, it);
      case If: return branch(depth, "", it);
      case Switch: return braced(depth, "switch (" + part(0) + ")", it.body);
      case While: return controlled(depth, "while (" + part(0) + ")", it.body);
      case DoWhile: return braced(depth, "do", it.body, "} while (" + part(0) + ");");
      case For:
        return controlled(
            depth, "for (" + it.text + " = " + part(0) + "; " + part(1) + "; " + part(2) + ")",
            it.body);
    }
  }

  std::string text_;
};

std::string print_layout(const Layout& layout) {
  std::string names = layout.is_packed ? "packed" : "";
  if (layout.alignment != 0) {
    names += (names.empty() ? "aligned(" : ", aligned(") + std::to_string(layout.alignment) + ")";
  }
  return names.empty() ? "" : " __attribute__((" + names + "))";
}

std::string print_record(const Record& record) {
  std::string text = record.is_union ? "typedef union" : "typedef struct";
  text += print_layout(record.layout) + " {";
  for (const Field& field : record.fields) {
    text += " " + declarator(field.type, field.name) + print_layout(field.layout) + ";";
  }
  return text + " } " + record.name + ";";
}

std::string print_prototype(const Function& function) {
  std::string parameters;
  for (const std::string& each : function.parameters) {
    parameters += (parameters.empty() ? "" : ", ") + each;
  }
  return function.head + "(" + (parameters.empty() ? "void" : parameters) + ")";
}

}  // namespace

std::string print(const Expr& expr) {
  const std::vector<Expr>& parts = expr.operands;
  const std::string symbol(spelling_of(expr.op).symbol);
  using enum Expr::Form;
  switch (expr.form) {
    case Name:
    case Literal: return expr.text;
    case Prefix: return print_prefix(expr);
    case Postfix: return print_at_least(Binding::Postfix, parts[0]) + expr.text;
    case Member: return print_member(expr);
    case Subscript: return print_at_least(Binding::Postfix, parts[0]) + "[" + print(parts[1]) + "]";
    case Binary: return print_operand(expr, 0) + " " + symbol + " " + print_operand(expr, 1);
    case Conditional:
      return print_at_least(Binding::Comparison, parts[0]) + " ? " +
             print_at_least(Binding::Bitwise, parts[1]) + " : " +
             print_at_least(Binding::Bitwise, parts[2]);
    case Assignment: return print(parts[0]) + " = " + print(parts[1]);
    case Compound: return print(parts[0]) + " " + symbol + "= " + print(parts[1]);
    case Cast: return "(" + expr.text + ")" + print_at_least(Binding::Prefix, parts[0]);
    case VectorLiteral: return "(" + expr.text + ")(" + print_list(parts) + ")";
    case Braces: return "{" + print_list(parts) + "}";
    case Builtin:
    case Call: return expr.text + "(" + print_list(parts) + ")";
  }
  return {};
}

std::string print(const TranslationUnit& program) {
  Writer writer;
  for (const std::string& extension : program.extensions) {
    writer.line(0, "#pragma OPENCL EXTENSION " + extension + " : enable");
  }
  for (const auto& record : program.records) writer.line(0, print_record(*record));
  writer.block(0, program.globals);
  for (const Function& function : program.functions) {
    writer.paragraph();
    writer.line(0, print_prototype(function) + " {");
    writer.block(1, function.body);
    writer.line(0, "}");
  }
  return writer.take();
}

std::string declarator(const Type& type, std::string_view name) {
  std::string text = type.record ? type.record->name : name_of(type.number);
  text.append(" ").append(name);
  for (const int extent : type.extents) text += "[" + std::to_string(extent) + "]";
  return text;
}

}  // namespace clhunt::generator
