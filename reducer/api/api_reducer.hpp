// Reduction and rewriting of host-API programs. Every candidate is valid.
#pragma once

#include "reducer/reducer.hpp"

namespace clhunt::reducer {

// As `reduce`, which passes host-API cases on to this. Asks one question at a time.
Reduction reduce_api(const Case& input, const Predicate& still_fails, const Options& options);

struct ApiRewrite {
  std::string kind;
  std::string description;
  Case test;
};

// Other ways to do the same work, of those that change this program.
std::vector<ApiRewrite> api_rewrites(const Case& test);

}  // namespace clhunt::reducer
