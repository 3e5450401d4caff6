#pragma once

#include <string>
#include <vector>

#include "testcase/capabilities.hpp"

namespace clhunt::runner {

struct Property {
  std::string name;
  std::string value;
};

// An OpenCL device as its driver describes it.
struct Device {
  std::string platform;
  std::string platform_version;
  std::string name;
  std::string driver_version;
  bool is_cpu = false;
  Capabilities capabilities;
  std::vector<Property> properties;  // what a bug report should state
  std::string processor;             // of its machine
};

}  // namespace clhunt::runner
