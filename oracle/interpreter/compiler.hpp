// Syntax tree -> Bytecode. Each group of member functions has a compile_*.cpp of its own.
#pragma once

#include <map>
#include <utility>

#include "oracle/interpreter/assembler.hpp"
#include "oracle/interpreter/handlers.hpp"

namespace clhunt::oracle::interpreter {

using namespace syntax;

constexpr uint8_t lanes_in(NumericType shape) { return static_cast<uint8_t>(shape.width); }

class Compiler {
 public:
  Compiler(const Tree& tree, const CompileOptions& options);
  Bytecode compile(DeclId kernel) &&;

 private:
  struct Variable {
    Register where = 0;  // its value, or a pointer to it if it is in memory
    bool in_memory = false;
    std::optional<uint32_t> private_slot;
  };

  struct Function {
    Label entry{};
    Register result = 0;
    uint32_t result_slot = 0;  // for an aggregate
    std::vector<DeclId> callees;
  };

  // Bytes of a union that lose their value when a smaller member is written.
  struct UnionRest {
    Register pointer = 0;
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  // What an l-value names: a whole variable or piece of memory, or some lanes of one.
  struct Location {
    const Type* type = nullptr;  // of the whole
    Register base = 0;
    bool in_memory = false;
    uint64_t offset = 0;
    uint32_t alignment = 1;
    bool in_union = false;
    std::vector<UnionRest> union_rests;
    std::vector<uint8_t> lanes;        // a swizzle, unless empty
    std::optional<Operand> subscript;  // into those lanes
  };

  struct JumpTarget {
    StmtId statement = StmtId::None;
    Label label{};
  };

  // The code from a label to the last goto that jumps back to it.
  struct GotoLoop {
    Range range;
    Register trips = 0;
  };

  // How many reads and writes of memory have been compiled.
  struct Effects {
    size_t reads = 0;
    size_t writes = 0;
  };

  // Sets the line of the instructions that are emitted while it lives.
  class AtPlace {
   public:
    AtPlace(Compiler& compiler, const Place& place);
    ~AtPlace() { code_.position = outer_; }
    AtPlace(const AtPlace&) = delete;
    AtPlace& operator=(const AtPlace&) = delete;

   private:
    Assembler& code_;
    SourceLine outer_;
  };

  // compile.cpp: the program as a whole, and its variables.
  void compile_entry(DeclId kernel);
  void compile_function(DeclId id);
  void compile_initialiser(DeclId id);
  void reject_recursion() const;
  Function& function(DeclId id);
  const Variable& variable(DeclId id);
  Register shared_object(Slot slot);
  uint32_t private_slot(const Type& type, std::string name, uint32_t alignment);
  uint32_t padding_index(const Type& type, UnionMembers members);
  // Raises a fault when it runs. The result stands in for a value of any type.
  Register fail(Problem problem, const std::string& reason);
  Register unsupported(std::string_view what);

  // compile_statements.cpp
  void statement(StmtId id);
  void statement_proper(StmtId id);
  void declaration(DeclId id);
  void if_statement(const Stmt& choice);
  void loop(StmtId id);
  void switch_statement(StmtId id);
  void collect_cases(StmtId id, std::vector<StmtId>& cases) const;
  void return_statement(StmtId id);
  Register statement_expression(const Expr& expression);
  void reject_unsequenced(ExprId id);
  Label label_of(StmtId id);

  // compile_gotos.cpp
  void goto_statement(StmtId id);
  void find_goto_loops();
  void count_trip(DeclId label, bool is_first);
  std::vector<Register> loop_counters_at(Range call) const;

  // compile_scopes.cpp
  std::vector<DeclId> variables_of(StmtId scope) const;
  std::vector<StmtId> enclosing(StmtId id) const;
  void enter_scope(StmtId scope, bool may_skip_declarations);
  void leave_scope(StmtId scope);
  void cross_scopes(StmtId from, StmtId to);

  // compile_expressions.cpp. An aggregate's value is a pointer to it.
  Register value(ExprId id);
  Register value_proper(ExprId id);
  std::vector<Register> values(std::span<const ExprId> ids);
  void discard(ExprId id);
  void trace(ExprId id, Register result);
  void branch(ExprId condition, bool when, Label target);
  void branch_proper(ExprId condition, bool when, Label target);
  void branch_on_value(ExprId condition, bool when, Label target);
  Register enumerator(DeclId id);
  Register cast(const Expr& expression);
  Register conditional(const Expr& expression);
  Register vector_literal(const Expr& expression);
  Register coerce(Register from, NumericType shape, NumericType target);
  void jump_if(Comparison comparison, Scalar type, Register a, Register b, Label target);
  Register compare_with_zero(Comparison comparison, Operand operand);

  // Compiles `count` operands whose order C leaves open, and notes whether it may matter.
  template <typename CompileOperand>
  void in_open_order(size_t count, const CompileOperand& compile_operand) {
    const Effects start = effects_;
    for (size_t i = 0; i < count; ++i) {
      const Effects before = effects_;
      compile_operand(options_.right_to_left ? count - 1 - i : i);
      const bool others_write = before.writes != start.writes;
      const bool others_touch = others_write || before.reads != start.reads;
      bytecode_.order_may_matter = bytecode_.order_may_matter ||
                                   (others_write && effects_.reads != before.reads) ||
                                   (others_touch && effects_.writes != before.writes);
    }
  }

  // compile_operators.cpp
  Register unary(const Expr& expression);
  Register increment(const Expr& expression, bool gives_old_value);
  Register binary(const Expr& expression);
  Register logical(const Expr& expression);
  std::optional<Register> contracted_sum(const Expr& sum);
  Register assignment(const Expr& expression);
  Register update(const Expr& expression, Register old, Register amount, NumericType amount_shape,
                  NumericType computation);
  Register arithmetic(BinaryOp operation, NumericType shape, Register left, Register right,
                      bool may_contract);
  // An index at or above `limit` is a fault, unless that is 0.
  Register offset_pointer(Operand pointer, Register count, Scalar count_type, bool backwards,
                          uint64_t limit = 0);
  Register negate(Register operand, NumericType shape);

  // compile_locations.cpp
  Location locate(ExprId id, bool only_its_address = false);
  Location locate_variable(DeclId id);
  Location locate_target(Operand pointer) const;
  Location locate_element(const Expr& index, bool only_its_address);
  Location locate_member(const Expr& member);
  Location locate_swizzle(const Expr& swizzle);
  Location locate_literal(const Expr& literal);
  Location new_temporary_object(const Type& type);
  Register address_of(const Location& location);
  Register read(const Location& location);
  Register read_whole(const Location& location, bool for_lane_store = false);
  void check_alignment(const Location& location);
  static Instruction subscripted(Handler handler, const Location& location, Register operand);
  Register gather(Register whole, const Location& location);
  // Gives the register that holds the value afterwards.
  Register write(const Location& location, Register from);
  void write_whole(const Location& location, Register from, bool for_lane_store = false);

  // compile_initialisers.cpp
  void initialise(const Location& location, ExprId initializer, bool is_zeroed = false);
  void initialise_list(const Location& location, const Expr& list, bool is_zeroed);
  void zero(const Location& location);

  // compile_calls.cpp
  Register call(const Expr& expression);
  Register enter(DeclId callee, std::span<const Operand> arguments, Range call);
  Register builtin_call(const Expr& expression, bool result_is_used);
  std::vector<Operand> arguments_of(const Expr& call);

  // compile_promises.cpp
  bool has_attribute(DeclId function, std::string_view name) const;
  bool is_tracked_restrict(DeclId variable) const;
  void begin_promises(DeclId function);
  void begin_restrict(DeclId variable);
  void end_promise(DeclId declared);
  void check_may_return();

  const Tree& tree_;
  CompileOptions options_;
  Bytecode bytecode_;
  Assembler code_{bytecode_};

  std::vector<bool> address_taken_;  // by DeclId
  std::vector<bool> reassigned_;     // by DeclId
  std::vector<StmtId> parents_;      // by StmtId
  std::map<DeclId, StmtId> labelled_;
  std::map<DeclId, GotoLoop> goto_loops_;  // by label
  bool has_global_variables_ = false;

  std::map<DeclId, Variable> variables_;
  std::map<DeclId, Function> functions_;
  std::map<StmtId, Label> labels_;
  std::map<std::pair<const Type*, UnionMembers>, uint32_t> paddings_;
  std::vector<DeclId> pending_;  // functions and static variables that are still to be compiled
  std::multimap<uint32_t, size_t> initialisers_;  // by their place in the source

  int restrict_pointers_ = 0;

  DeclId kernel_ = DeclId::None;
  DeclId function_ = DeclId::None;
  StmtId statement_ = StmtId::None;
  std::vector<JumpTarget> breaks_;
  std::vector<JumpTarget> continues_;
  std::vector<Register> loop_counters_;
  Effects effects_;
};

bool is_automatic(const Tree& tree, DeclId id);
bool is_jump_target(const Stmt& statement);
std::optional<Comparison> comparison_of(Operator operation);

}  // namespace clhunt::oracle::interpreter
