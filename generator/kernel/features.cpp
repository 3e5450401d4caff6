// The one table of features.
#include "generator/kernel/features.hpp"

#include <array>

#include "generator/kernel/builtins/builtins.hpp"
#include "generator/kernel/makers.hpp"

namespace clhunt::generator {
namespace {

constexpr Needs needs(std::string_view capability, Language language = Language::C11) {
  return {language, capability};
}

constexpr auto make_feature_table() {
  using enum Feature;
  using enum Language;
  constexpr std::nullptr_t none = nullptr;
  // Columns: feature, name, popularity, weight, statement maker, expression maker, description,
  // and what it needs of the device.
  // clang-format off
  return std::to_array<FeatureRow>({
    {Vectors, "vectors", 65, 0, none, none, "vectors of 2, 3, 4, 8 and 16 lanes"},
    {NarrowIntegers, "narrow-integers", 45, 0, none, none, "char and short, signed and unsigned"},
    {Int64, "int64", 35, 0, none, none, "long and ulong", needs(feature::kInt64)},
    {Float, "float", 45, 0, none, none, "float, with values that never round"},
    {Double, "double", 15, 0, none, none, "double", needs(feature::kFp64)},
    {Half, "half", 12, 0, none, none, "half arithmetic", needs(feature::kFp16)},

    {Arithmetic, "arithmetic", 100, 10, none, arithmetic_expression, "+, - and *"},
    {Bitwise, "bitwise", 50, 6, none, bitwise_expression, "&, |, ^ and ~"},
    {Shifts, "shifts", 35, 5, none, shift_expression, "shifts by any count"},
    {Division, "division", 20, 4, none, division_expression, "integer / and %"},
    {Comparisons, "comparisons", 25, 3, none, comparison_expression,
     "comparisons and logical operators as values"},
    {Selection, "selection", 30, 4, none, selection_expression, "?: on scalars and by lane"},
    {Swizzles, "swizzles", 55, 5, swizzle_statement, swizzle_expression,
     "swizzles, read and assigned to"},
    {VectorLiterals, "vector-literals", 30, 4, none, vector_literal_expression,
     "vectors built from scalars and shorter vectors"},
    {Subscripts, "subscripts", 20, 4, subscript_statement, subscript_expression,
     "v[i] on a vector", needs(feature::kVectorSubscript)},
    {Conversions, "conversions", 30, 4, none, conversion_expression, "casts, convert_T and as_T"},
    {RoundedConversions, "rounded-conversions", 18, 4, none, rounded_conversion_expression,
     "conversions that saturate or name a rounding mode"},
    {SpecialFloats, "special-floats", 14, 4, none, special_float_expression,
     "NaNs, infinities and huge values, converted, compared and classified"},
    {IntegerBuiltins, "integer-builtins", 40, 10, none, integer_builtin_call,
     "mad_sat, rotate, clz and the other integer functions"},
    {FloatBuiltins, "float-builtins", 40, 10, none, float_builtin_call,
     "the math and common functions that are exact"},
    {RelationalBuiltins, "relational-builtins", 25, 6, none, relational_builtin_call,
     "select, bitselect, any, all and the is... functions"},
    {Shuffles, "shuffles", 15, 4, none, shuffle_call, "shuffle and shuffle2"},
    {DotProducts, "dot-products", 18, 4, none, dot_product_expression, "dot and cross"},
    {InexactBuiltins, "inexact-builtins", 15, 3, store_inexact_builtin, none,
     "sin, pow, length and their kin, stored straight to an output"},
    {WorkItemQueries, "work-item-queries", 15, 2, none, query_expression,
     "ids, sizes and offsets as values"},
    {BitIdioms, "bit-idioms", 15, 6, none, bit_idiom,
     "rotates, byte swaps and bit tricks, spelled out"},
    {ArithmeticIdioms, "arithmetic-idioms", 15, 6, none, arithmetic_idiom,
     "saturation, min, max, abs and widening, spelled out"},

    {Assignments, "assignments", 100, 8, assignment_statement, none, "plain and compound assignments"},
    {Declarations, "declarations", 60, 4, declaration_statement, none, "variables in inner scopes"},
    {Branches, "branches", 55, 7, branch_statement, none, "if and else"},
    {Switches, "switches", 20, 4, switch_statement, none, "switch: masked, sparse, falling through"},
    {Loops, "loops", 45, 6, for_statement, none, "for loops that count up, down or in strides"},
    {WhileLoops, "while-loops", 20, 4, while_statement, none, "while and do loops"},
    {LoopNests, "loop-nests", 22, 5, loop_nest, none, "perfect nests around a loop-carried value"},
    {FusibleLoops, "fusible-loops", 8, 3, fusible_loops, none, "neighbouring loops over one array"},
    {Reductions, "reductions", 12, 3, reduction_loop, none, "sums and extremes over an input"},
    {ClosedFormSums, "closed-form-sums", 7, 3, closed_form_sum, none,
     "triangular sums that have a formula"},
    {CopyLoops, "copy-loops", 8, 3, copy_loop, none, "loops that copy, fill or shift an array"},
    {LongLoops, "long-loops", 2, 20, long_loop, none, "more than 65,536 trips in one work-item"},
    {UnrollHints, "unroll-hints", 12, 0, none, none, "#pragma unroll and opencl_unroll_hint"},
    {LoopJumps, "loop-jumps", 25, 8, loop_jump, none, "break and continue"},
    {Gotos, "gotos", 8, 3, goto_statement, none, "forward goto, also out of loops"},
    {EarlyReturns, "early-returns", 15, 2, early_return, none, "return, by some items or a group"},
    {NeverTaken, "never-taken", 18, 4, never_taken_path, none,
     "paths that no input takes, with returns, barriers and endless loops"},
    {Helpers, "helpers", 25, 4, helper_call, none, "functions that take values and pointers"},
    {Stencils, "stencils", 1, 10, stencil, none, "neighbouring cells of a cube, times a matrix"},

    {Barriers, "barriers", 18, 4, barrier_statement, none, "barriers around per-item branches"},
    {BarrierBranches, "barrier-branches", 10, 4, barrier_branch, none,
     "barriers under conditions that are uniform at run time"},
    {BarrierLoops, "barrier-loops", 10, 4, barrier_loop, none, "barriers in loops"},
    {LocalExchange, "local-exchange", 18, 4, local_exchange, none,
     "values passed between items through local memory"},
    {GlobalExchange, "global-exchange", 6, 3, global_exchange, none,
     "values passed between items through global memory"},
    {TreeReductions, "tree-reductions", 6, 3, tree_reduction, none, "reductions in local memory"},
    {Scans, "scans", 4, 2, scan, none, "prefix sums in local memory"},
    {AsyncCopies, "async-copies", 5, 3, async_copy, none, "asynchronous copies, plain and strided"},
    {Atomics, "atomics", 9, 3, atomic_statement, none, "atomic_add and its kin, local and global"},
    {C11Atomics, "c11-atomics", 20, 3, c11_atomic_statement, none, "atomic_fetch_add and its kin",
     {C20}},
    {Collectives, "collectives", 30, 4, collective_call, none,
     "work-group reductions, scans, votes and broadcasts",
     needs("__opencl_c_work_group_collective_functions", C20)},
    {SubGroups, "sub-groups", 20, 3, sub_group_call, none,
     "sub-group functions whose result is the same for any sub-group size",
     needs("__opencl_c_subgroups", C20)},

    {Arrays, "arrays", 25, 3, array_statement, none, "private arrays, indexed at run time"},
    {Structs, "structs", 20, 4, struct_statement, none, "nested structs, their initialisers and copies"},
    {Unions, "unions", 8, 3, union_statement, none, "unions, read through another member"},
    {CompoundLiterals, "compound-literals", 6, 2, compound_literal_statement, none,
     "(S){...} and (int[3]){...}"},
    {ConstantTables, "constant-tables", 10, 2, constant_table, none, "tables at program scope"},
    {Pointers, "pointers", 14, 3, pointer_statement, none, "pointers into each address space"},
    {GenericPointers, "generic-pointers", 25, 3, generic_pointer_statement, none,
     "pointers whose address space is only known at run time",
     needs("__opencl_c_generic_address_space", C20)},
    {GlobalStores, "global-stores", 30, 3, global_store, none, "stores to global memory on the way"},
    {VectorLoads, "vector-loads", 20, 4, vector_store, vector_load, "vloadn and vstoren"},
    {HalfStorage, "half-storage", 9, 3, half_storage, none, "vload_half and vstore_half"},
    {Images, "images", 7, 3, image_statement, none, "exact image reads and writes",
     needs(feature::kImages)},
    {Printf, "printf", 3, 2, printf_statement, none, "printf of numbers and vectors",
     needs(feature::kOpenClC12, C12)},

    {Volatile, "volatile", 7, 0, none, none, "volatile variables and buffers"},
    {Restrict, "restrict", 20, 0, none, none, "restrict on buffers"},
    {ValueArguments, "value-arguments", 25, 1, value_argument, none, "scalar and vector arguments"},
    {StructArguments, "struct-arguments", 6, 2, struct_argument, none,
     "structs as arguments and in buffers"},
    {ConstantArguments, "constant-arguments", 12, 0, none, none, "inputs in constant memory"},
    {LocalArguments, "local-arguments", 20, 0, none, none, "local memory as an argument"},
    {KernelAttributes, "kernel-attributes", 8, 0, none, none, "reqd_work_group_size and hints"},
    {Dimensions, "dimensions", 14, 0, none, none, "launches of two and three dimensions"},
    {Offsets, "offsets", 7, 0, none, none, "launches with a global offset"},
    {NonUniformGroups, "non-uniform-groups", 12, 0, none, none, "a last group that is smaller",
     needs(feature::kNonUniformGroups, C20)},

    {OptDisable, "opt-disable", 3, 0, none, none, "-cl-opt-disable"},
    {LanguageStandard, "language-standard", 2, 0, none, none, "-cl-std, for each version on offer"},
    {MathOptions, "math-options", 1, 0, none, none, "-cl-mad-enable and the other safe math options"},
    {CompileThenLink, "compile-then-link", 1, 0, none, none, "clCompileProgram, then clLinkProgram",
     needs(feature::kLinker)},
    {ThroughBinary, "through-binary", 1, 0, none, none, "built again from the program's binary"},
  });
  // clang-format on
}

constexpr auto kFeatureTable = make_feature_table();

constexpr bool follows_the_enum() {
  for (size_t index = 0; index < kFeatureTable.size(); ++index) {
    if (static_cast<size_t>(kFeatureTable[index].feature) != index) return false;
  }
  return kFeatureTable.back().feature == Feature::ThroughBinary;
}
static_assert(follows_the_enum(), "each Feature needs one row, in the order of the enum");

}  // namespace

std::span<const FeatureRow> feature_table() { return kFeatureTable; }

const FeatureRow& row_of(Feature feature) { return kFeatureTable.at(static_cast<size_t>(feature)); }

}  // namespace clhunt::generator
