// The programs that were built, each as one source that stands alone.
#pragma once

#include <deque>
#include <map>

#include "capture/source_reader.hpp"
#include "testcase/case.hpp"

namespace clhunt::capture {

struct Program {
  std::vector<SourceText> units;  // with includes copied in; none if the source is not known
  SourceText source;              // all units together, with the options that a file may hold
  std::optional<std::string> full_options;  // where those are not all
  BuildRoute route = BuildRoute::Direct;
  protocol::DeviceId device = protocol::DeviceId::None;
  std::vector<Signature> kernels;
  bool is_parsed = false;    // or else `kernels` is the lexer's guess
  bool is_fallback = false;  // see protocol::IsBinaryOf
  std::vector<std::string> remarks;

  // If it comes from SPIR-V. Its one unit then holds the kernels' prototypes.
  struct Module {
    protocol::Digest digest;
    std::string bytes;
  };
  std::optional<Module> module;

  // With `#0`, `#1`, ... for parameters that are not known.
  Signature signature_of(const std::string& kernel, size_t parameters) const;
  bool has_source_of(const std::string& kernel) const;
};

// Equal programs get one id, also in different processes.
class Programs {
 public:
  explicit Programs(SourceReader reader) : reader_(std::move(reader)) {}

  protocol::DeviceId add(const protocol::Device& device);
  protocol::ProgramId add(const protocol::FromSource& request);
  protocol::ProgramId add(const protocol::FromLink& request);
  protocol::ProgramId add(const protocol::FromBinary& request);
  protocol::ProgramId add(const protocol::WithoutSource& request);
  void note(const protocol::IsBinaryOf& request);

  // Null for None.
  const protocol::Device* find(protocol::DeviceId id) const;
  const Program& operator[](protocol::ProgramId id) const;

 private:
  protocol::ProgramId add_module(Program program, const protocol::FromSource& request);
  protocol::ProgramId intern(Program program);
  void complete(Program& program) const;

  SourceReader reader_;
  std::deque<protocol::Device> devices_;
  std::deque<Program> programs_;
  std::map<std::string, protocol::ProgramId> by_contents_;
  std::map<protocol::Digest, protocol::IsBinaryOf> binaries_;
};

// The source with its headers copied in. What goes wrong is added to `remarks`.
SourceText with_includes(const protocol::FromSource& request, std::vector<std::string>& remarks);
// Preprocessed units as one. Definitions that they share stay once, and private names stay apart.
std::string join_units(const std::vector<std::string>& units);

}  // namespace clhunt::capture
