#include "generator/kernel/assemble.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "generator/kernel/toolkit.hpp"
#include "oracle/builtins/pure/builtin.hpp"
#include "testcase/options.hpp"

namespace clhunt::generator {
namespace {

// Finds the types and built-ins that the finished tree really holds.
class Survey {
 public:
  explicit Survey(Builder& b) : b_(b) {}

  void visit(const TranslationUnit& program) {
    for (const auto& record : program.records) {
      for (const Field& field : record->fields) visit(field.type.number);
    }
    visit(program.globals);
    for (const Function& function : program.functions) visit(function.body);
  }

  std::vector<std::string> builtins() const { return {builtins_.begin(), builtins_.end()}; }

 private:
  void visit(const Block& block) {
    for (const Statement& statement : block) {
      for (const Expr& part : statement.parts) visit(part);
      visit(statement.body);
      visit(statement.otherwise);
    }
  }

  void visit(const Expr& expr) {
    // A half is spelled as a float literal.
    if (expr.form != Expr::Form::Literal || expr.type.scalar != Scalar::Float) visit(expr.type);
    if (expr.form == Expr::Form::Builtin) visit_call(expr);
    for (const Expr& operand : expr.operands) visit(operand);
  }

  void visit_call(const Expr& call) {
    builtins_.insert(family_name(call.text));
    const oracle::Builtin* row =
        call.operands.empty() ? nullptr
                              : oracle::find_builtin(call.text, call.operands[0].type.scalar);
    if (row != nullptr && row->requirement == feature::kOpenClC12) {
      b_.requirements.emplace(feature::kOpenClC12);
    }
  }

  void visit(NumericType type) {
    if (type.width > 1) b_.use(Feature::Vectors);
    switch (type.scalar) {
      case Scalar::Int:
      case Scalar::UInt: break;
      case Scalar::Long:
      case Scalar::ULong: return use_if_planned(Feature::Int64);
      case Scalar::Half: return b_.use(Feature::Half);
      case Scalar::Float: return b_.use(Feature::Float);
      case Scalar::Double: return b_.use(Feature::Double);
      default: return use_if_planned(Feature::NarrowIntegers);
    }
  }

  // Without the feature, such a type is a mask for half or double lanes, or a size_t, which passes
  // for a ulong in the tree.
  void use_if_planned(Feature feature) {
    if (b_.plan.has(feature)) b_.use(feature);
  }

  Builder& b_;
  std::set<std::string> builtins_;
};

std::string some_attribute(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  if (const std::vector<size_t>& sizes = b.plan.device.sub_group_sizes;
      !sizes.empty() && b.random.chance(40)) {
    b.requirements.emplace("cl_intel_required_subgroup_size");
    return fmt::format("intel_reqd_sub_group_size({})", b.random.pick(sizes));
  }
  if (b.random.chance(15))
    return "vec_type_hint(" + name_of({Scalar::Int, some_type(b).width}) + ")";
  const bool binds = !geometry.is_ragged() && b.random.chance(80);
  return fmt::format("{}({}, {}, {})", binds ? "reqd_work_group_size" : "work_group_size_hint",
                     geometry.local[0], geometry.local[1], geometry.local[2]);
}

void add_kernel(Builder& b) {
  if (!b.settings.empty()) {
    Elements contents = {kInt, b.settings.size()};
    for (const int value : b.settings) contents.lanes.push_back(bits_of_value(Scalar::Int, value));
    add_parameter(b, "global const int* cfg", {"cfg", BufferArg{std::move(contents)}});
  }
  Function kernel = {"kernel void k", b.parameters, id_declarations(b)};
  if (b.uses(Feature::KernelAttributes)) {
    kernel.head = "kernel __attribute__((" + some_attribute(b) + ")) void k";
  }
  for (Block* part : {&b.prologue, &b.frame().blocks.front()}) {
    std::ranges::move(*part, std::back_inserter(kernel.body));
  }
  b.program.functions.push_back(std::move(kernel));
}

Launch launch_of(Builder& b) {
  const Geometry& geometry = b.plan.geometry;
  Launch launch;
  for (int axis = 0; axis < geometry.dimensions; ++axis) {
    launch.global.push_back(geometry.global.at(axis));
    if (!geometry.has_null_local) launch.local.push_back(geometry.local.at(axis));
    if (geometry.has_offset()) launch.offset.push_back(geometry.offset.at(axis));
  }
  if (geometry.dimensions > 1 && b.plan.has(Feature::Dimensions)) b.use(Feature::Dimensions);
  launch.allows_null_local = geometry.has_null_local;
  if (geometry.has_null_local) b.use(Feature::NullLocalSize);
  if (b.plan.has(Feature::LargeGroups)) b.use(Feature::LargeGroups);
  if (geometry.has_offset()) b.use(Feature::Offsets);
  if (geometry.is_ragged()) b.use(Feature::NonUniformGroups);
  return launch;
}

std::string options_of(Builder& b) {
  std::string options;
  const auto add = [&](std::string_view option) { testcase::append_option(options, option); };
  if (b.uses(Feature::LanguageStandard)) {
    constexpr std::array<std::string_view, 4> kOptions = {"-cl-std=CL1.1", "-cl-std=CL1.2",
                                                          "-cl-std=CL2.0", "-cl-std=CL3.0"};
    constexpr std::array<std::string_view, 4> kNeeded = {"", feature::kOpenClC12,
                                                         feature::kOpenClC20, feature::kOpenClC30};
    const auto version = static_cast<size_t>(b.plan.language);
    add(kOptions.at(version));
    if (version > 0) b.requirements.emplace(kNeeded.at(version));
  }
  if (b.uses(Feature::OptDisable)) add("-cl-opt-disable");
  if (b.uses(Feature::RelaxedMath)) {
    add(b.random.chance(75) ? "-cl-fast-relaxed-math" : "-cl-unsafe-math-optimizations");
  }
  if (b.uses(Feature::MathOptions)) {
    // mad has no accuracy to speak of in double or half.
    const bool only_float = !b.used.contains(Feature::Double) && !b.used.contains(Feature::Half);
    // A float that is stored as a half may overflow to infinity.
    const char* finite =
        b.used.contains(Feature::HalfStorage) ? "-cl-no-signed-zeros" : "-cl-finite-math-only";
    add(only_float && b.random.chance(40)
            ? "-cl-mad-enable"
            : b.random.one_of({finite, "-cl-no-signed-zeros", "-cl-denorms-are-zero"}));
  }
  return options;
}

BuildRoute route_of(Builder& b) {
  const bool has_both = b.plan.has(Feature::CompileThenLink) && b.plan.has(Feature::ThroughBinary);
  if (b.uses(Feature::CompileThenLink, has_both ? 50 : 100)) return BuildRoute::CompileThenLink;
  return b.uses(Feature::ThroughBinary) ? BuildRoute::ThroughBinary : BuildRoute::Direct;
}

}  // namespace

Generated assemble(Builder& b) {
  add_kernel(b);
  Survey survey(b);
  survey.visit(b.program);
  // A type of the plan can be named by a declaration that no expression uses.
  for (const NumericType type : b.plan.types) {
    if (type.scalar == Scalar::Double) b.use(Feature::Double);
    if (type.scalar == Scalar::Half) b.use(Feature::Half);
  }
  if (b.used.contains(Feature::Double)) b.enable(feature::kFp64);
  if (b.used.contains(Feature::Half)) b.enable(feature::kFp16);

  KernelRun test = {.source = print(b.program),
                    .kernel = "k",
                    .options = options_of(b),
                    .route = route_of(b),
                    .launch = launch_of(b),
                    .arguments = std::move(b.arguments)};
  for (const Feature feature : b.used) {
    const std::string_view capability = row_of(feature).needs.capability;
    if (!capability.empty()) b.requirements.emplace(capability);
  }
  test.requirements = {b.requirements.begin(), b.requirements.end()};
  return {{std::move(test)}, b.plan.profile, {b.used.begin(), b.used.end()}, survey.builtins()};
}

std::string family_name(std::string_view builtin) {
  if (builtin.starts_with("as_")) return "as_type";
  std::string name(builtin);
  if (builtin.starts_with("convert_")) {
    const size_t modes = builtin.find('_', std::string_view("convert_").size());
    return "convert" + (modes == std::string_view::npos ? "" : name.substr(modes));
  }
  if (builtin.starts_with("vload") || builtin.starts_with("vstore")) {
    std::erase_if(name, [](char letter) { return letter >= '0' && letter <= '9'; });
  }
  return name;
}

}  // namespace clhunt::generator
