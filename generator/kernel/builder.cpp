#include "generator/kernel/builder.hpp"

#include "generator/kernel/statements.hpp"

namespace clhunt::generator {

bool Builder::uses(Feature feature, int percent) {
  if (!plan.has(feature) || !random.chance(percent)) return false;
  use(feature);
  return true;
}

void Builder::enable(std::string_view extension) {
  if (requirements.emplace(extension).second) program.extensions.emplace_back(extension);
}

std::string Builder::fresh(const std::string& stem) {
  return stem + std::to_string(name_counts_[stem]++);
}

void Builder::emit(Statement statement) {
  size_ += printed_size(statement) + 2 * control().depth;
  frame().blocks.back().push_back(std::move(statement));
}

void Builder::emit(Expr expr) { emit(evaluate(std::move(expr))); }

Variable& Builder::add(Variable variable) {
  return frame().variables.emplace_back(std::move(variable));
}

void Builder::import(const std::string& name, const std::string& declaration) {
  for (Frame& each : frames) each.imports[name] = declaration;
}

}  // namespace clhunt::generator
