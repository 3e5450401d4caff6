#pragma once

#include <string>

#include "testcase/options.hpp"

namespace clhunt::reducer {

template <typename Unwanted>
std::string options_without(std::string_view options, Unwanted is_unwanted) {
  std::string kept;
  for (const testcase::Option& option : testcase::split_options(options)) {
    if (!is_unwanted(option)) testcase::append_option(kept, option.written);
  }
  return kept;
}

}  // namespace clhunt::reducer
