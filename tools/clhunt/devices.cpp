#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct DevicesOptions {
  runner::TargetRequest request;
  bool json = false;
};

Json device_json(size_t index, const runner::Target& target) {
  Json properties = Json::object();
  for (const runner::Property& property : target.device.properties)
    properties[property.name] = property.value;
  return {{"index", index},
          {"target", target.label()},
          {"platform", target.device.platform},
          {"device", target.device.name},
          {"driver", target.driver},
          {"version", target.version},
          {"library", std::get<runner::DriverDevice>(target.backend).library},
          {"features", target.device.capabilities.features},
          {"properties", properties}};
}

Exit list_devices(const DevicesOptions& options) {
  const runner::Inventory inventory =
      runner::find_targets(options.request, options.request.names_none() ? runner::Wanted::Installed
                                                                         : runner::Wanted::Named);
  for (size_t index = 0; index < inventory.targets.size(); ++index) {
    const runner::Target& target = inventory.targets[index];
    if (options.json) {
      print_json(device_json(index, target));
    } else {
      print_out("{}  {:<24} {} ({})\n", index, target.label(), target.device.name,
                target.device.platform);
    }
  }
  for (const std::string& problem : inventory.problems) print_err("clhunt: {}\n", problem);
  if (inventory.targets.empty()) print_err("clhunt: {}\n", runner::kNoDeviceAdvice);
  return Exit::Done;
}

}  // namespace

void declare_devices(Command& root) {
  Command command = root.subcommand("devices", "List the OpenCL devices", "clhunt devices");
  const auto options = std::make_shared<DevicesOptions>();
  command.option("--icd LIBRARY", options->request.libraries,
                 "Show this driver instead of the installed ones");
  command.option("--env K=V", options->request.environment, "A variable for the drivers");
  command.option("--via 'COMMAND'", options->request.via,
                 "Show those that `COMMAND clhunt serve` sees");
  declare_json(command, options->json);
  command.action([options] { return list_devices(*options); });
}

}  // namespace clhunt::tools
