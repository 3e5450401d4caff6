#include "corpus/load.hpp"

#include "corpus/case_text.hpp"
#include "corpus/files.hpp"

namespace clhunt::corpus {

std::vector<NamedCase> load_cases(const std::filesystem::path& path, const Overrides& overrides) {
  Case test = parse_case(read_file(path), path.string());
  test.kernel = overrides.kernel.value_or(test.kernel);
  test.options = overrides.options.value_or(test.options);
  return {{path.string(), std::move(test)}};
}

}  // namespace clhunt::corpus
