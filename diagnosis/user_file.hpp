// Carries edits of a loaded case back to the file that its user wrote.
#pragma once

#include <optional>
#include <string>

#include "reducer/rewrites/patch.hpp"
#include "reducer/rewrites/rewrite.hpp"
#include "testcase/encoding.hpp"
#include "testcase/original.hpp"

namespace clhunt::diagnosis {

class UserFile {
 public:
  // `loaded` is the original's source with its includes copied in.
  UserFile(const testcase::OriginalCase& original, const KernelRun& loaded);

  // Nothing if the rewrite touches an included file.
  std::optional<reducer::Patch> patch_for(const reducer::Rewrite& rewrite) const;
  // Whether each edit starts in the user's own file.
  bool holds(const reducer::Edits& edits) const;
  bool has_includes() const { return has_includes_; }

  const std::string& name() const { return name_; }
  bool holds_source() const { return holds_source_; }

 private:
  const testcase::Directive* own_mark_before(uint32_t loaded_offset) const;
  std::optional<uint32_t> own_offset(uint32_t loaded_offset) const;
  reducer::Patch patch_to(std::string text) const;
  std::string with_options(const std::string& options) const;

  const KernelRun& original_;
  const KernelRun& loaded_;
  bool has_includes_;
  std::vector<testcase::Directive> marks_;  // the #line directives of the loaded source
  std::string name_;
  testcase::TextFile file_;
  size_t source_start_ = 0;
  bool holds_source_ = false;
};

}  // namespace clhunt::diagnosis
