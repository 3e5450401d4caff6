#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "diagnosis/examine.hpp"
#include "generator/usage_counts.hpp"
#include "runner/probing.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/generator_options.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct GenerateOptions {
  GeneratorOptions generator;
  runner::TargetRequest target;
  std::optional<uint64_t> count;
  std::optional<std::string> out;
  bool all_features = false;
  bool stats = false;
  bool json = false;
};

Capabilities capabilities_for(const GenerateOptions& options) {
  if (options.target.names_none())
    return options.all_features || options.stats ? generic_capabilities() : baseline_capabilities();
  runner::Target target = runner::resolve_target(options.target);
  runner::probe_features(target);
  return target.device.capabilities;
}

void emit_case(const GenerateOptions& options, uint64_t seed, const Case& test,
               std::string_view profile) {
  const std::string text = testcase::format_case(test);
  Json line = {{"seed", seed}, {"profile", profile}};
  if (options.out) {
    const std::filesystem::path path = std::filesystem::path(*options.out) /
                                       fmt::format("seed-{:06}{}", seed, api::extension_of(test));
    testcase::ResultFile(path, testcase::is_written_case).write(text);
    line["case"] = path.string();
  } else {
    line["text"] = text;
  }
  if (options.json) {
    print_json(line);
  } else if (!options.out) {
    print_bytes(text);
  }
}

void print_counts(const generator::UsageCounts& counts, bool json) {
  const std::array<std::pair<const char*, const generator::CountsByName*>, 3> tables = {
      {{"profiles", &counts.profiles},
       {"features", &counts.features},
       {"builtins", &counts.builtins}}};
  Json line = {{"kernels", counts.sizes.size()}, {"median_bytes", counts.median_size()}};
  if (!json)
    print_out("{} kernels, median source size {} bytes\n", counts.sizes.size(),
              counts.median_size());
  for (const auto& [title, table] : tables) {
    line[title] = *table;
    if (json) continue;
    print_out("\n{}\n", title);
    for (const auto& [name, count] : *table) {
      const std::string about =
          table == &counts.features
              ? "  " + std::string(description_of(generator::parse_feature(name)))
              : "";
      print_out("  {:<32}{:>8}{:>8.1f}%{}\n", name, count,
                100.0 * static_cast<double>(count) /
                    static_cast<double>(std::max<size_t>(counts.sizes.size(), 1)),
                about);
    }
  }
  if (json) print_json(line);
}

Exit generate_cases(const GenerateOptions& options) {
  generator::Request request = options.generator.request();
  const std::optional<generator::ApiProfile> api = options.generator.api_profile();
  if (api && options.stats) throw InputError("--stats is for kernels, not for --mode api");
  request.device = capabilities_for(options);
  if (options.out) testcase::create_folder(*options.out);
  syntax::Frontend frontend;
  generator::UsageCounts counts;
  const uint64_t count = options.count.value_or(options.stats ? 1000 : 1);
  for (uint64_t made = 0; made < count; ++made, ++request.seed) {
    if (api) {
      emit_case(options, request.seed,
                generator::generate_api_case(request.seed, *api, request.device),
                generator::kApiProfileNames.name(*api));
      continue;
    }
    generator::Generated generated = generator::generate_kernel(request);
    if (options.stats) counts.add(generated);
    if (options.stats && !options.out) continue;
    diagnosis::adopt_expectations(generated.test,
                                  oracle::judge(frontend, generated.test, request.device));
    emit_case(options, request.seed, generated.test, name_of(generated.profile));
  }
  if (options.stats) print_counts(counts, options.json);
  if (options.out) print_err("Wrote {} cases to {}\n", count, *options.out);
  return Exit::Done;
}

}  // namespace

void declare_generate(Command& root) {
  Command command =
      root.subcommand("generate", "Write generated cases, with their expected output",
                      "clhunt generate --seed 1 --count 100 --profile stencil --out cases");
  const auto options = std::make_shared<GenerateOptions>();
  options->generator.declare(command);
  command.option("--count N", options->count,
                 "Cases to write, from consecutive seeds (default 1; 1000 with --stats)");
  command.option("--out DIR", options->out, "One file for each case (default: standard output)");
  command.option("--device X", options->target.devices,
                 "Use all that this device supports (default: plain OpenCL C 1.2)");
  command.option("--icd LIBRARY", options->target.libraries,
                 "The same, for a driver that is not installed");
  command.option("--env K=V", options->target.environment, "A variable for the driver");
  command.flag("--all-features", options->all_features,
               "Use every version and extension; cases say what they require");
  command.flag("--stats", options->stats,
               "Count the kernels that use each feature and built-in; implies --all-features");
  declare_json(command, options->json);
  command.action([options] { return generate_cases(*options); });
}

}  // namespace clhunt::tools
