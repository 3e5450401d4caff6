// Where the promises of promises.hpp begin and end.
#include "oracle/interpreter/compiler.hpp"

namespace clhunt::oracle::interpreter {
namespace {

constexpr int kMostRestrictPointers = 31;  // a pointer has a bit for each

}  // namespace

// A prototype may have it alone.
bool Compiler::has_attribute(DeclId function, std::string_view name) const {
  return std::ranges::any_of(tree_.top_level, [&](DeclId id) {
    return tree_[id].definition == function &&
           std::ranges::count(tree_[id].attributes, name, &Attribute::name) != 0;
  });
}

// The kernel's own arguments can only break the promise if they share their memory.
bool Compiler::is_tracked_restrict(DeclId variable) const {
  const auto index = static_cast<size_t>(variable);
  const Decl& declared = tree_[variable];
  return declared.kind != DeclKind::Function && tree_.type_of(variable).is_restrict &&
         tree_.type_of(variable).kind == TypeKind::Pointer && !address_taken_[index] &&
         !reassigned_[index] &&
         (declared.kind != DeclKind::Parameter || declared.parent != kernel_ ||
          options_.arguments_share_memory);
}

void Compiler::begin_promises(DeclId function) {
  for (const DeclId parameter : tree_[function].members) begin_restrict(parameter);
  if (has_attribute(function, "const") || has_attribute(function, "pure")) {
    code_.emit({.run = op::promise_purity,
                .flag = has_attribute(function, "const"),
                .immediate = static_cast<uint64_t>(function)});
  }
}

void Compiler::begin_restrict(DeclId id) {
  if (!is_tracked_restrict(id) || restrict_pointers_ == kMostRestrictPointers) return;
  code_.emit({.run = op::promise_restrict,
              .a = variable(id).where,
              .b = 1U << restrict_pointers_++,
              .immediate = static_cast<uint64_t>(id)});
}

void Compiler::end_promise(DeclId declared) {
  const bool is_function = tree_[declared].kind == DeclKind::Function;
  if (is_function ? has_attribute(declared, "const") || has_attribute(declared, "pure")
                  : is_tracked_restrict(declared)) {
    code_.emit({.run = op::end_promise, .immediate = static_cast<uint64_t>(declared)});
  }
}

void Compiler::check_may_return() {
  if (tree_[function_].never_returns) {
    fail(Problem::BrokenPromise,
         tree_[function_].name + " has the attribute noreturn, but returns");
  }
}

}  // namespace clhunt::oracle::interpreter
