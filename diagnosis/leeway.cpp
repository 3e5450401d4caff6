#include "diagnosis/leeway.hpp"

#include <algorithm>
#include <regex>

#include "oracle/parameters.hpp"
#include "syntax/padding.hpp"
#include "syntax/walk.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

bool is_float_type(const syntax::Type& type) {
  return type.kind == syntax::TypeKind::Numeric && is_floating(type.numeric.scalar);
}

bool has_part(std::string_view name, std::string_view part) {
  return name.find(part) != std::string_view::npos;
}

class LeewayReader {
 public:
  LeewayReader(const syntax::Tree& tree, const KernelRun& test)
      : tree_(tree), test_(test), kernel_(oracle::choose_kernel(tree, test.kernel)) {}

  Leeway read() {
    for (const syntax::Stmt& stmt : tree_.stmts) {
      if (stmt.kind == syntax::StmtKind::Expression && stmt.expr != syntax::ExprId::None)
        discarded_.insert(&tree_[syntax::without_brackets(tree_, stmt.expr)]);
    }
    read_parameters();
    syntax::for_each_reachable_expr(tree_, kernel_, [&](const syntax::Expr& expr) { visit(expr); });
    for (const testcase::Option& option : testcase::split_options(test_.options)) {
      if (is_one_of(option.flag, {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations",
                                  "-cl-finite-math-only"}))
        leeway_.open_floats = "floating results under " + option.flag;
    }
    if (atomics_.size() > 1) leeway_.open = "the order of atomic operations";
    if (std::ranges::count(tree_.doubts, syntax::DoubtKind::Unsequenced, &syntax::Doubt::kind) > 0)
      leeway_.open = "the order of side effects in one expression";
    leeway_.floats_reach_integers |= leeway_.hides_floats;
    leeway_.prints_exactly = prints_ && !prints_loosely_;
    return std::move(leeway_);
  }

 private:
  void read_parameters() {
    const std::vector<const Argument*> arguments = oracle::match_arguments(tree_, kernel_, test_);
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (arguments[index] == nullptr) continue;
      if (const auto* sampler = std::get_if<SamplerArg>(&arguments[index]->value))
        filters_ |= sampler->filter == Filter::Linear;
      const syntax::Type& type = tree_.type_of(tree_[kernel_].members[index]);
      const Elements* memory = memory_of(*arguments[index]);
      if (type.kind != syntax::TypeKind::Pointer || memory == nullptr) continue;
      const syntax::Type& element = tree_[type.element];
      if (element.is_const || element.size == 0 || element.size > memory->byte_size()) continue;
      leeway_.hides_floats |=
          element.is_aggregate() ||
          (is_float_type(element) && element.numeric.scalar != memory->type.scalar);
      const syntax::Padding padding = padding_of(tree_, element, syntax::UnionMembers::All);
      if (padding.gaps.empty() && !padding.has_union) continue;
      // Which member of a union holds a value is not known.
      std::vector<bool>& mask = leeway_.padding[arguments[index]->name];
      mask.resize(element.size, padding.has_union);
      for (const syntax::ByteSpan& gap : padding.gaps)
        std::fill_n(mask.begin() + static_cast<ptrdiff_t>(gap.offset), gap.size, true);
    }
  }

  void visit(const syntax::Expr& expr) {
    if (expr.type == syntax::TypeId::None) return;
    const syntax::Type& type = tree_[expr.type];
    if (is_float_type(type)) leeway_.floats.insert(type.numeric.scalar);
    const bool takes_floats = std::ranges::any_of(expr.operands, [&](syntax::ExprId operand) {
      return tree_[operand].type != syntax::TypeId::None && is_float_type(tree_.type_of(operand));
    });
    const bool is_builtin = expr.kind == syntax::ExprKind::BuiltinCall;
    if (is_builtin && expr.text == "printf") return visit_printf(expr, takes_floats);
    const bool gives_integers = type.kind == syntax::TypeKind::Bool ||
                                (type.kind == syntax::TypeKind::Numeric && !is_float_type(type));
    leeway_.floats_reach_integers |=
        takes_floats && (gives_integers || (is_builtin && expr.text.starts_with("write_image")));
    if (is_builtin) visit_builtin(expr);
    if (expr.kind == syntax::ExprKind::Cast) visit_cast(expr, takes_floats);
    if (expr.kind == syntax::ExprKind::Member && tree_[expr.decl].parent != syntax::DeclId::None)
      leeway_.hides_floats |= tree_[tree_[expr.decl].parent].kind == syntax::DeclKind::Union;
  }

  void visit_printf(const syntax::Expr& call, bool takes_floats) {
    static const std::regex kAddress("%[-0-9]*p");
    prints_ = true;
    const syntax::Expr& format = tree_[syntax::as_written(tree_, call.operands.at(0))];
    prints_loosely_ |= takes_floats || std::regex_search(format.text, kAddress);
  }

  void visit_cast(const syntax::Expr& cast, bool takes_floats) {
    if (cast.cast == syntax::CastKind::Reinterpret) leeway_.hides_floats |= takes_floats;
    if (cast.cast == syntax::CastKind::PointerToInteger) leeway_.open = "addresses";
    const syntax::Type& type = tree_[cast.type];
    if (cast.cast != syntax::CastKind::Pointer || cast.is_implicit ||
        type.kind != syntax::TypeKind::Pointer)
      return;
    const syntax::Type& element = tree_[type.element];
    if (element.is_const) return;
    leeway_.hides_floats |= is_float_type(element) || element.is_aggregate();
    if (element.space != syntax::AddressSpace::Global || element.size > kLargestPaddedType) return;
    const syntax::Padding padding = padding_of(tree_, element, syntax::UnionMembers::All);
    if (!padding.gaps.empty() || padding.has_union)
      leeway_.open = "the padding of " + element.spelling;
  }

  void visit_builtin(const syntax::Expr& call) {
    const std::string& name = call.text;
    if (name.starts_with("native_") || name.starts_with("half_") || name.starts_with("fast_"))
      leeway_.open_floats = "the result of " + name;
    if (name.starts_with("vstore") && has_part(name, "half")) leeway_.floats.insert(Scalar::Half);
    if (name.starts_with("read_image") && (filters_ || has_part(test_.source, "CLK_FILTER_LINEAR")))
      leeway_.open_floats = "the precision of linear filtering";
    if (name.starts_with("atom") && !has_part(name, "fence") && !has_part(name, "init"))
      visit_atomic(call);
    if (has_part(name, "sub_group") && !oracle::required_sub_group_size(tree_, kernel_))
      leeway_.open = "the size of sub-groups";
    if (test_.launch.has_null_local() && (has_part(name, "local_") || has_part(name, "group")))
      leeway_.open = "the size of work-groups, which the launch does not give";
  }

  // Operations of one kind commute, unless they replace the value or someone looks at the old one.
  void visit_atomic(const syntax::Expr& call) {
    static const std::regex kCommuting("_(?:(add|sub|inc|dec)|(min|max|and|or|xor))(?:_|$)");
    std::smatch kind;
    if (!std::regex_search(call.text, kind, kCommuting) || !discarded_.contains(&call))
      leeway_.open = "the order of atomic operations";
    atomics_.insert(kind.str(2));
  }

  static constexpr uint64_t kLargestPaddedType = 1 << 20;

  const syntax::Tree& tree_;
  const KernelRun& test_;
  syntax::DeclId kernel_;
  std::set<const syntax::Expr*> discarded_;
  std::set<std::string> atomics_;
  bool filters_ = false;
  bool prints_ = false;
  bool prints_loosely_ = false;
  Leeway leeway_;
};

}  // namespace

Leeway leeway_of(const syntax::Tree& tree, const KernelRun& test) {
  return LeewayReader(tree, test).read();
}

}  // namespace clhunt::diagnosis
