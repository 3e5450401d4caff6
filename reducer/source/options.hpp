#pragma once

#include <string>

#include "corpus/options.hpp"

namespace clhunt::reducer {

template <typename Unwanted>
std::string options_without(std::string_view options, Unwanted is_unwanted) {
  std::string kept;
  for (const corpus::Option& option : corpus::split_options(options)) {
    if (!is_unwanted(option)) corpus::append_option(kept, option.written);
  }
  return kept;
}

}  // namespace clhunt::reducer
