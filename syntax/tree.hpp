// The typed syntax tree of one translation unit, as Clang parsed it. The interpreter runs it, and
// the reducer's passes edit the text that its ranges point into. Nodes lie in flat vectors and
// name each other by index, so a tree can be sent between processes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/argument.hpp"

namespace clhunt::syntax {

enum class TypeId : uint32_t { None = UINT32_MAX };
enum class DeclId : uint32_t { None = UINT32_MAX };
enum class StmtId : uint32_t { None = UINT32_MAX };
enum class ExprId : uint32_t { None = UINT32_MAX };

// Bytes of the source text. Empty for what is not written there.
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin >= end; }
  bool contains(Range other) const { return begin <= other.begin && other.end <= end; }
  std::string_view in(std::string_view source) const { return source.substr(begin, end - begin); }
  bool operator==(const Range&) const = default;
};

struct Place {
  Range range;
  uint32_t line = 0;  // honours #line
  uint32_t file = 0;  // in Tree::files; 0 is the source itself, where no #line names another
  // The node starts or ends inside a macro's expansion, and its range covers the whole use of
  // that macro. as_int(x), INT_MAX and CLK_LOCAL_MEM_FENCE are macros too.
  bool in_macro = false;
  // The range holds more than this node, or none of it, so replacing the text is not safe.
  bool inexact = false;
};

enum class AddressSpace : uint8_t { Private, Global, Local, Constant, Generic };
enum class ImageAccess : uint8_t { ReadOnly, WriteOnly, ReadWrite };

enum class TypeKind : uint8_t {
  Void,
  Bool,
  Numeric,  // also enums and size_t
  Pointer,
  Array,
  Record,
  Atomic,
  Image,
  Sampler,
  Event,
  Unsupported,
};

// Typedefs are resolved. An array carries the address space and qualifiers of its elements.
struct Type {
  TypeKind kind = TypeKind::Unsupported;
  NumericType numeric;            // of Numeric and Atomic; uchar for Bool
  TypeId element = TypeId::None;  // of Pointer, Array and Atomic
  uint64_t count = 0;             // of Array
  DeclId record = DeclId::None;   // of Record
  ImageKind image = ImageKind::Image2d;
  ImageAccess access = ImageAccess::ReadOnly;
  AddressSpace space = AddressSpace::Private;  // where an object of this type lies
  bool is_const = false;
  bool is_volatile = false;
  bool is_restrict = false;
  uint64_t size = 0;  // 0 if incomplete
  uint32_t alignment = 1;
  std::string spelling;  // without its own qualifiers: "int4", "struct S", "global int *"

  bool is_vector() const { return kind == TypeKind::Numeric && numeric.width > 1; }
  bool is_aggregate() const { return kind == TypeKind::Array || kind == TypeKind::Record; }
};

struct Attribute {
  std::string name;                 // "reqd_work_group_size", "packed", "opencl_unroll_hint"
  std::vector<uint64_t> arguments;  // of reqd_work_group_size and intel_reqd_sub_group_size
  Range range;                      // the name and its arguments, without __attribute__(( ))
};

enum class DeclKind : uint8_t {
  Function,
  Parameter,
  Variable,
  Struct,
  Union,
  Field,
  Typedef,
  Enum,
  Enumerator,
  Label,
  Unsupported,
};

struct Decl {
  DeclKind kind = DeclKind::Unsupported;
  std::string name;
  TypeId type = TypeId::None;  // of a Function, its result
  // From the first specifier to the end of the initialiser or body, without the semicolon. In
  // `int a, b;` both start at `int`.
  Place place;
  Range name_range;
  Range type_range;              // the type's name alone: `int4` in `global const int4 *p[2]`
  DeclId parent = DeclId::None;  // the function, record or enum that holds it
  std::vector<DeclId> members;   // parameters, fields or enumerators
  ExprId initializer = ExprId::None;
  StmtId body = StmtId::None;
  // Itself, unless this is a prototype or forward declaration of something defined elsewhere.
  // References always name this one.
  DeclId definition = DeclId::None;
  uint64_t offset = 0;     // of a Field, in bytes
  uint32_t alignment = 1;  // of a Variable or Parameter, with its attributes
  bool is_kernel = false;
  bool never_returns = false;
  bool has_program_lifetime = false;  // a program-scope, static or constant Variable
  bool is_extern = false;             // a Variable that is declared and never defined
  std::vector<Attribute> attributes;
};

// The comment on each kind lists its operands.
enum class ExprKind : uint8_t {
  Literal,          // `bits`: a number or character as written, true or false
  Layout,           // `bits`: sizeof, alignof, vec_step, offsetof; the unevaluated operand, if any
  String,           // `text` holds its bytes, without the final zero
  Name,             // `decl` is a Variable, Parameter or Enumerator
  Paren,            // inner
  Unary,            // `op`: operand
  Binary,           // `op`: left, right
  Assign,           // target, value. `op` is None for =, Add for += and so on
  Conditional,      // condition, then, else
  Cast,             // `cast`: operand
  Call,             // `decl` is a function of the source: arguments
  BuiltinCall,      // `text` is its name: arguments, converted to the overload's types
  Index,            // base, index, as written. The base is a pointer or a vector
  Member,           // `decl` is the Field: base, which is a pointer for ->
  Swizzle,          // `lanes`: base, which is a pointer for ->. Lane 3 of a 3-vector is its padding
  VectorLiteral,    // the parts of (int4)(a, b.xy, c) or of a vector's { }; missing lanes are zero
  InitList,         // elements or fields in order, the rest being zero. A union's has `decl`
  Zero,             // stands for what an InitList skips
  CompoundLiteral,  // its InitList
  Statements,       // `body` is the block of GNU C's ({ ... })
  Unsupported,      // `text` says what it is; any children
};

enum class Operator : uint8_t {
  None,
  Plus,
  Negate,
  Complement,
  Not,
  Dereference,
  AddressOf,
  PreIncrement,
  PreDecrement,
  PostIncrement,
  PostDecrement,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Less,
  Greater,
  LessEqual,
  GreaterEqual,
  Equal,
  NotEqual,
  LogicalAnd,
  LogicalOr,
  Comma,
};

enum class CastKind : uint8_t {
  Load,         // reads an l-value
  Keep,         // changes only qualifiers
  Decay,        // an array to a pointer
  Convert,      // one scalar type, or bool, to another
  ToBool,       // a scalar or pointer
  BoolToMask,   // true to -1, ahead of a Splat
  Splat,        // a scalar of the lane type to a vector
  Reinterpret,  // as_type
  Pointer,      // to another pointer type or address space
  Null,         // a null pointer constant, or 0 as an event
  IntegerToPointer,
  PointerToInteger,
  IntegerToSampler,
  Discard,  // to void
};

struct Expr {
  ExprKind kind = ExprKind::Unsupported;
  Operator op = Operator::None;
  CastKind cast = CastKind::Keep;
  TypeId type = TypeId::None;
  Place place;
  // The operator, the callee's, member's or swizzle's name, or the type in a cast or literal.
  Range name_range;
  std::vector<ExprId> operands;
  DeclId decl = DeclId::None;
  StmtId body = StmtId::None;
  TypeId computation = TypeId::None;  // of += and the like: the type in which it is worked out
  uint64_t bits = 0;
  std::vector<uint8_t> lanes;
  std::string text;
  bool is_lvalue = false;
  bool is_implicit = false;   // a cast that is not written, or a list without its own braces
  bool may_contract = false;  // FP_CONTRACT is not OFF here
};

enum class StmtKind : uint8_t {
  Empty,
  Block,        // children
  Declaration,  // decls
  Expression,   // expr
  If,           // expr, body, otherwise
  For,          // init, expr, step, body
  While,        // expr, body
  Do,           // body, expr
  Switch,       // expr, body
  Case,         // expr, body; `step` is the upper end of `case 1 ... 3`
  Default,      // body
  Label,        // label, body
  Goto,         // label
  Break,
  Continue,
  Return,       // expr
  Unsupported,  // reason
};

struct Stmt {
  StmtKind kind = StmtKind::Unsupported;
  Place place;  // with its semicolon, and with a loop's unroll hint
  ExprId expr = ExprId::None;
  ExprId step = ExprId::None;
  StmtId init = StmtId::None;
  StmtId body = StmtId::None;
  StmtId otherwise = StmtId::None;
  std::vector<StmtId> children;
  std::vector<DeclId> decls;
  DeclId label = DeclId::None;
  Range name_range;  // of the label
  std::vector<Attribute> attributes;
  std::string reason;
};

// A place where the source names a type, or a field in a designator.
struct Mention {
  Range range;  // `int4`, `unsigned char`, or the S of `struct S`
  TypeId type = TypeId::None;
  DeclId decl = DeclId::None;  // where the source declares that name
};

enum class DoubtKind : uint8_t {
  NotPortable,  // Clang only warns, but a stricter or older compiler may refuse it
  Unsequenced,  // side effects in no fixed order: undefined if it runs
};

struct Doubt {
  DoubtKind kind = DoubtKind::NotPortable;
  Place place;  // an empty range at the offending token
  std::string message;
};

struct Tree {
  std::vector<Type> types;
  std::vector<Decl> decls;
  std::vector<Stmt> stmts;
  std::vector<Expr> exprs;
  std::vector<DeclId> top_level;  // in source order
  std::vector<Mention> mentions;  // in source order
  std::vector<Doubt> doubts;
  std::vector<std::string> files;
  std::vector<std::string> enabled_extensions;  // by #pragma OPENCL EXTENSION
  int language_version = 120;                   // 100, 110, 120, 200, 300 or 310
  int address_bits = 64;

  const Type& operator[](TypeId id) const { return types.at(static_cast<size_t>(id)); }
  const Decl& operator[](DeclId id) const { return decls.at(static_cast<size_t>(id)); }
  const Stmt& operator[](StmtId id) const { return stmts.at(static_cast<size_t>(id)); }
  const Expr& operator[](ExprId id) const { return exprs.at(static_cast<size_t>(id)); }
  const Type& type_of(ExprId id) const { return (*this)[(*this)[id].type]; }
  const Type& type_of(DeclId id) const { return (*this)[(*this)[id].type]; }
};

inline ptrdiff_t count_unportable(const Tree& tree) {
  return std::ranges::count(tree.doubts, DoubtKind::NotPortable, &Doubt::kind);
}

// The kernels that have a body, in source order.
inline std::vector<DeclId> kernels_of(const Tree& tree) {
  std::vector<DeclId> kernels;
  for (const DeclId id : tree.top_level) {
    if (tree[id].is_kernel && tree[id].body != StmtId::None) kernels.push_back(id);
  }
  return kernels;
}

// The expression under any brackets and implicit casts.
inline ExprId as_written(const Tree& tree, ExprId id) {
  while (tree[id].kind == ExprKind::Paren ||
         (tree[id].kind == ExprKind::Cast && tree[id].is_implicit)) {
    id = tree[id].operands.front();
  }
  return id;
}

}  // namespace clhunt::syntax
