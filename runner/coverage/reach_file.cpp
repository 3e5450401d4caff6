#include "runner/coverage/reach_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::runner::coverage {
namespace {

constexpr const char* kFormatKey = "clhunt_reach";
constexpr int kReachFormat = 1;
constexpr size_t kBytesBeforeFormatEnds = 64;

std::vector<uint32_t> sorted_set(const nlohmann::json& list) {
  std::vector<uint32_t> numbers = list;
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
  return numbers;
}

// As text, since tools such as jq round numbers of 64 bits.
uint64_t hash_in(const nlohmann::json& text) { return std::stoull(text.get<std::string>()); }

}  // namespace

bool is_reach_file(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  std::string start(kBytesBeforeFormatEnds, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find('"' + std::string(kFormatKey) + '"') != std::string::npos;
}

Reach load_reach(const std::filesystem::path& path) {
  const std::string text = testcase::read_file(path);
  const auto damaged = [&](const std::exception& error) {
    return InputError(path.string() + " is a damaged coverage file: " + error.what());
  };
  try {
    const nlohmann::json saved = nlohmann::json::parse(text);
    if (saved.at(kFormatKey) != kReachFormat)
      throw InputError(path.string() + " was saved by a newer clhunt");
    Reach reach{saved.at("target").get<std::string>()};
    for (const nlohmann::json& library : saved.at("libraries")) {
      reach.libraries.push_back({library.at("path"), hash_in(library.at("code_hash")),
                                 hash_in(library.at("id")), library.at("all_blocks"),
                                 library.at("all_functions"), sorted_set(library.at("blocks")),
                                 sorted_set(library.at("functions"))});
    }
    return reach;
  } catch (const nlohmann::json::exception& error) {
    throw damaged(error);
  } catch (const std::logic_error& error) {
    throw damaged(error);
  }
}

void save_reach(const std::filesystem::path& path, const Reach& reach) {
  nlohmann::json libraries = nlohmann::json::array();
  for (const LibraryReach& library : reach.libraries) {
    libraries.push_back({{"path", library.path},
                         {"code_hash", std::to_string(library.code_hash)},
                         {"id", std::to_string(library.id)},
                         {"all_blocks", library.all_blocks},
                         {"all_functions", library.all_functions},
                         {"blocks", library.blocks},
                         {"functions", library.functions}});
  }
  // Keys are sorted, which puts the format first.
  const nlohmann::json saved = {
      {kFormatKey, kReachFormat}, {"target", reach.target}, {"libraries", std::move(libraries)}};
  testcase::write_named_file(
      path, saved.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

void require_place_for_reach(const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  if (std::filesystem::is_other(status)) return;  // a pipe or a device
  if (std::filesystem::exists(status) && !is_reach_file(path) &&
      std::filesystem::file_size(path, error) != 0)
    throw InputError(path.string() + " exists, and is not a coverage file; choose another name");
  if (::access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0)
    throw InputError("cannot write " + path.string() + ": " +
                     std::generic_category().message(errno));
}

}  // namespace clhunt::runner::coverage
