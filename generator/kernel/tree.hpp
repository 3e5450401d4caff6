// The typed tree of a kernel. expressions.hpp and statements.hpp make its nodes, and printer.hpp
// turns it into OpenCL C.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "generator/kernel/range.hpp"

namespace clhunt::generator {

using clhunt::name_of;  // which generator.hpp's overloads would hide

inline constexpr NumericType kInt = {Scalar::Int, 1};
inline constexpr NumericType kUInt = {Scalar::UInt, 1};

enum class Op : uint8_t {
  Multiply,
  Divide,
  Remainder,
  Add,
  Subtract,
  ShiftLeft,
  ShiftRight,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Equal,
  NotEqual,
  And,
  Xor,
  Or,
  LogicalAnd,
  LogicalOr
};

// `type` and `range` describe numbers. For an array, struct or pointer they mean nothing.
struct Expr {
  enum class Form : uint8_t {
    Name,           // text
    Literal,        // text
    Prefix,         // text a
    Postfix,        // a text
    Member,         // a.text
    Subscript,      // a[b]
    Binary,         // a op b
    Conditional,    // a ? b : c
    Assignment,     // a = b
    Compound,       // a op= b
    Cast,           // (text)a
    VectorLiteral,  // (text)(a, ...)
    Braces,         // {a, ...}
    Builtin,        // text(a, ...)
    Call,           // text(a, ...), to a function of the kernel's own
  };
  Form form = Form::Name;
  std::string text;
  std::vector<Expr> operands;
  NumericType type;
  Range range;
  bool uniform = false;  // the same for every work-item of a group
  Op op = Op::Add;

  bool operator==(const Expr&) const = default;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  enum class Form : uint8_t {
    Plain,        // text a;  where either part may be absent
    Declaration,  // text = a;  or  text;
    Line,         // text, as it is: a pragma or attribute
    Label,        // text:;
    Case,         // text: body
    If,           // if (a) body else otherwise
    Switch,       // switch (a) body
    For,          // for (text = a; b; c) body
    While,        // while (a) body
    DoWhile,      // do body while (a);
  };
  Form form = Form::Plain;
  std::string text;
  std::vector<Expr> parts;
  Block body;
  Block otherwise;
};

struct Record;

// A number or a record, or an array of either. Every number stored in it lies within `range`.
struct Type {
  NumericType number;
  Range range = {0, 1};
  std::vector<int> extents;  // outermost first
  std::shared_ptr<const Record> record;

  bool is_number() const { return extents.empty() && !record; }
  bool operator==(const Type&) const = default;
};

// The attributes of a record or a field.
struct Layout {
  bool is_packed = false;
  size_t alignment = 0;  // none
};

struct Field {
  std::string name;
  Type type;
  Layout layout;
};

struct Record {
  std::string name;
  bool is_union = false;
  std::vector<Field> fields;
  size_t usable_fields = 0;  // any after these only shape a union's size and alignment
  Layout layout;
};

struct Function {
  std::string head;  // all that comes before the parameters
  std::vector<std::string> parameters;
  Block body;
};

struct TranslationUnit {
  std::vector<std::string> extensions;
  std::vector<std::shared_ptr<const Record>> records;
  Block globals;
  std::vector<Function> functions;  // each before its callers
};

}  // namespace clhunt::generator
