// Statement nodes. Nothing here is random.
#pragma once

#include <string>

#include "generator/kernel/tree.hpp"

namespace clhunt::generator {

// place = value, spelled as place += ... or place++ where it can be. The value has the place's
// type and lies within its range.
Expr assigned(Expr place, Expr value);
// place op= value, where the caller knows it to be safe.
Expr compound(Op op, Expr place, Expr value);

Statement evaluate(Expr expr);
// `break`, `continue`, `return` or `goto done`.
Statement jump(std::string text);
Statement return_value(Expr value);
Statement declaration(std::string declarator);
Statement declaration(std::string declarator, Expr initial);
Statement if_then(Expr test, Block body, Block otherwise = {});
Statement for_loop(std::string declarator, Expr start, Expr test, Expr step, Block body);

// Roughly the number of characters that it prints as, nested blocks apart.
int printed_size(const Statement& statement);

}  // namespace clhunt::generator
