#include "diagnosis/reduced_file.hpp"

#include "diagnosis/script.hpp"
#include "testcase/api/text.hpp"
#include "testcase/data_store.hpp"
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
  data_folder_ = path().stem().string() + ".data";
  if (data_folder_ == path().filename()) data_folder_ += "-files";
}

std::string ReducedFile::store(const Case& test, const std::filesystem::path& folder,
                               std::set<std::filesystem::path>& used) {
  testcase::DataStore data(folder, test.privacy(), data_folder_);
  const testcase::DataFiles files = testcase::name_data_files(test, [&](const Elements& elements) {
    std::string name = data.put(elements);
    used.insert(folder / name);
    return name;
  });
  for (const std::string& name : data.created()) created_.insert(folder / name);
  return file_text(test, files);
}

std::optional<std::filesystem::path> ReducedFile::write(const Case& test) {
  std::error_code ignored;
  std::set<std::filesystem::path> used = used_by_others_;
  // A pipe has no folder, and a case that is read through a link looks beside the real file.
  text_ = std::filesystem::is_other(path(), ignored)
              ? file_text(test)
              : store(test,
                      std::filesystem::weakly_canonical(std::filesystem::absolute(path()), ignored)
                          .parent_path(),
                      used);
  std::optional<std::filesystem::path> earlier;
  if (chosen_) {
    earlier = chosen_->write(text_, test.privacy());
  } else {
    testcase::write_named_file(named_, text_, test.privacy());
  }
  std::erase_if(created_, [&](const std::filesystem::path& file) {
    if (used.contains(file)) return false;
    std::filesystem::remove(file, ignored);
    std::filesystem::remove(file.parent_path(), ignored);  // if it is empty
    return true;
  });
  return earlier;
}

ReducedFile::Other ReducedFile::write_beside(const Case& test, const runner::Result& failure) {
  testcase::ResultFile file(
      std::filesystem::path(path()).replace_extension(failure.signature + api::extension_of(test)),
      testcase::is_written_case);
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::canonical(file.path().parent_path() / ".", ignored);
  std::optional<std::filesystem::path> earlier =
      file.write(store(test, folder, used_by_others_), test.privacy());
  return {file.path(), std::move(earlier)};
}

}  // namespace clhunt::diagnosis
