// What capturing asks of a compiler front end. Without answers it makes do with the lexer.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "capture/protocol.hpp"

namespace clhunt::capture {

enum class Takes : uint8_t { Unknown, Value, Buffer, LocalMemory, OtherObject };

struct Parameter {
  std::string name;
  Takes takes = Takes::Unknown;
  NumericType type = {Scalar::UChar};  // of the value, or of the elements pointed to
  bool is_never_written = false;
};

struct Signature {
  std::string name;
  std::vector<Parameter> parameters;
  bool uses_program_variables = false;  // that an earlier launch may have changed
};

struct SourceText {
  std::string text;
  std::string options;
  auto operator<=>(const SourceText&) const = default;
};

// Each gives nothing for a source that it cannot read.
struct SourceReader {
  std::function<std::optional<std::vector<Signature>>(const SourceText&, const protocol::Device&)>
      kernels;
  std::function<std::optional<std::string>(const SourceText&, const protocol::Device&)> preprocess;
};

}  // namespace clhunt::capture
