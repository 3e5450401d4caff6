#include "diagnosis/device_limits.hpp"

#include <gmock/gmock.h>

#include "syntax/frontend.hpp"

namespace clhunt::diagnosis {
namespace {

TEST(DeviceLimits, HoldForWhatTheSourceDeclares) {
  Capabilities device = generic_capabilities();
  device.opencl_version = 300;
  device.max_constant_arguments = 2;
  device.image_limits.write_arguments = 1;
  syntax::Frontend frontend;
  const auto excess_of = [&](const std::string& source) {
    const KernelRun test{
        .kernel = "k",
        .arguments = {{"big", BufferArg{{.count = 16385}}}, {"l", LocalArg{.count = 4000}}}};
    return limit_exceeded_by_source(frontend.parse(source, "", device).tree.value(), test, device)
        .value_or("none");
  };
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"kernel void k(global int* big, constant int* a, constant int* b) {}", "none"},
      {"kernel void k(local int* l) { local int own[96]; }", "none"},
      {"kernel void other() { local int own[9999]; } kernel void k() {}", "none"},
      {"kernel void k(local int* l) { local int own[97]; }", "CL_DEVICE_LOCAL_MEM_SIZE is 16384"},
      {"constant int table[16385] = {1}; kernel void k() {}",
       "65540 bytes of constant memory for table"},
      {"#define IN constant\nkernel void k(IN int* big) {}", "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE"},
      {"kernel void k(constant int* a, constant int* b, constant int* c) {}",
       "3 constant arguments"},
      {"kernel void k(write_only image2d_t a, write_only image2d_t b) {}", "2 images to write"}};
  for (const auto& [source, words] : rows)
    EXPECT_THAT(excess_of(source), testing::HasSubstr(words)) << source;
}

}  // namespace
}  // namespace clhunt::diagnosis
