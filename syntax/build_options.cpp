#include "syntax/build_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace clhunt::syntax {
namespace {

// Double quotes keep spaces within one word, and are dropped unless escaped.
std::vector<std::string> option_words(std::string_view options) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (size_t at = 0; at < options.size(); ++at) {
    if (options.substr(at, 2) == "\\\"") {
      words.back() += options[++at];
    } else if (options[at] == '"') {
      quoted = !quoted;
    } else if (quoted || std::isspace(static_cast<unsigned char>(options[at])) == 0) {
      words.back() += options[at];
    } else {
      words.emplace_back();
    }
  }
  std::erase(words, "");
  return words;
}

int platform_version(const Capabilities& device) {
  if (device.opencl_version != 0) return device.opencl_version;
  if (device.has(feature::kOpenClC30)) return 300;
  if (device.has(feature::kOpenClC20)) return 200;
  return device.has(feature::kOpenClC12) ? 120 : 110;
}

// Clang demands that an extension and its feature macro agree, and that the features which
// another rests on are there.
std::vector<std::string> language_features(const Capabilities& device) {
  std::vector<std::string> names;
  for (const std::string& name : device.features) {
    const bool is_identifier = std::ranges::all_of(
        name, [](unsigned char letter) { return letter == '_' || std::isalnum(letter) != 0; });
    if (is_identifier && (name.starts_with("cl_") || name.starts_with("__opencl_c_"))) {
      names.push_back(name);
    }
  }
  for (const std::string stem : {"fp64", "3d_image_writes"}) {
    if (device.has("cl_khr_" + stem) || device.has("__opencl_c_" + stem)) {
      names.insert(names.end(), {"cl_khr_" + stem, "__opencl_c_" + stem});
    }
  }
  std::erase_if(names, [&device](const std::string& name) {
    if (name.ends_with("_image_writes") || name.ends_with("read_write_images")) {
      return !device.has(feature::kImages);
    }
    return name == "__opencl_c_pipes" || name == "__opencl_c_device_enqueue";
  });
  return names;
}

bool is_macro_in(int version, std::string_view name) {
  if (name.starts_with("__opencl_c_")) return version >= 300;
  return version >= 200 || !name.starts_with("cl_khr_subgroup");
}

}  // namespace

bool BuildOptions::has(std::string_view name) const {
  return std::ranges::find(switches, name) != switches.end();
}

BuildOptions parse_build_options(std::string_view options) {
  constexpr std::string_view kStandard = "-cl-std=";
  const std::vector<std::string> words = option_words(options);
  BuildOptions result;
  for (size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (word == "-D" || word == "-U") {
      if (++at < words.size()) result.macros.push_back(word + words[at]);
    } else if (word.starts_with("-D") || word.starts_with("-U")) {
      result.macros.push_back(word);
    } else if (word.starts_with(kStandard)) {
      result.standard = word.substr(kStandard.size());
    } else if (word.starts_with("-cl-")) {
      result.switches.push_back(word);
    }
  }
  return result;
}

std::optional<int> language_version(const BuildOptions& options, const Capabilities& device) {
  if (!options.standard) return std::min(platform_version(device), 120);
  for (const int version : {100, 110, 120, 200, 300, 310}) {
    const std::string number = fmt::format("{}.{}", version / 100, version / 10 % 10);
    if (options.standard == "CL" + number || options.standard == "cl" + number) return version;
  }
  return std::nullopt;
}

std::vector<std::string> clang_arguments(const BuildOptions& options, int version,
                                         const Capabilities& device) {
  // Clang knows OpenCL C 3.1 as 3.0 with the extensions that it has taken in.
  const int known = std::min(version, 300);
  std::vector<std::string> words = {
      "-triple", device.address_bits == 32 ? "spir-unknown-unknown" : "spir64-unknown-unknown",
      fmt::format("-cl-std=CL{}.{}", known / 100, known / 10 % 10),
      fmt::format("-D__OPENCL_VERSION__={}", std::max(platform_version(device), version)),
      device.has(feature::kImages) ? "-D__IMAGE_SUPPORT__=1" : "-U__IMAGE_SUPPORT__",
      // With these defined, Clang's header grants every extension.
      "-U__SPIR__", "-U__SPIR"};
  if (version >= 310) {
    for (const std::string name :
         {"__clhunt_opencl_c_3_1", "cl_khr_extended_bit_ops", "cl_khr_integer_dot_product",
          "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate", "cl_khr_subgroup_shuffle",
          "cl_khr_subgroup_shuffle_relative"}) {
      words.push_back("-D" + name + "=1");
    }
  }
  std::string extensions = "-cl-ext=-all";
  for (const std::string& name : language_features(device)) {
    extensions += ",+" + name;
    if (is_macro_in(version, name)) words.push_back("-D" + name + "=1");
  }
  words.push_back(extensions);
  for (const char* name :
       {"-cl-single-precision-constant", "-cl-fast-relaxed-math", "-cl-finite-math-only"}) {
    if (options.has(name)) words.emplace_back(name);
  }
  words.insert(words.end(), options.macros.begin(), options.macros.end());
  return words;
}

}  // namespace clhunt::syntax
