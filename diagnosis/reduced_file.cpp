#include "diagnosis/reduced_file.hpp"

#include "diagnosis/script.hpp"
#include "testcase/api/text.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::diagnosis {

ReducedFile::ReducedFile(const std::filesystem::path& input, const std::optional<std::string>& name,
                         bool is_any_text)
    : named_(name.value_or("")) {
  if (!name) {
    // What a script reduces may be any text, so there only the name tells an earlier result.
    const testcase::IsOwnResult any_text = [](std::string_view) { return true; };
    chosen_.emplace(
        input.stem().string() + (input.extension() == ".clapi" ? ".reduced.clapi" : ".reduced.cl"),
        is_any_text ? any_text : testcase::is_written_case);
  }
  if (std::error_code either_is_missing;
      std::filesystem::equivalent(input, path(), either_is_missing))
    throw InputError("--out: " + path().string() + " is the input, which is never overwritten");
}

std::optional<std::filesystem::path> ReducedFile::write(const Case& test) {
  if (chosen_) return chosen_->write(file_text(test));
  testcase::write_named_file(named_, file_text(test));
  return std::nullopt;
}

testcase::ResultFile ReducedFile::beside(const Case& test, const runner::Result& failure) const {
  return testcase::ResultFile(
      std::filesystem::path(path()).replace_extension(failure.signature + api::extension_of(test)),
      testcase::is_written_case);
}

}  // namespace clhunt::diagnosis
