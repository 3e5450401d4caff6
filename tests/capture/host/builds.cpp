// Applications that make their programs in different ways.
#include <unistd.h>

#include <array>
#include <fstream>
#include <sstream>

#include "tests/capture/host/host.hpp"

namespace host {
namespace {

std::string contents_of(const std::string& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

// FOLDER FILE OPTIONS: goes to the folder, and builds the file, whose kernel is `add`.
void from_file(const Words& arguments) {
  check(::chdir(arguments.at(0).c_str()));
  const Device device;
  cl_program program = device.built(contents_of(arguments.at(1)).c_str(), arguments.at(2).c_str());
  device.launch_and_print(made(clCreateKernel, program, "add"));
}

void linked(const Words& /*arguments*/) {
  const Device device;
  cl_program header = device.program("typedef struct { int a, b; } pair;\nint total(pair p);\n");
  const char* name = "inc/pair.h";
  const std::array objects = {device.program(R"(
      #include "inc/pair.h"
      static int own(int x) { return x * FACTOR; }
      int total(pair p) { return own(p.a) + p.b; })"),
                              device.program(R"(
      #include <inc/pair.h>
      static int own(int x) { return x + FACTOR; }
      kernel void add(global int* out, global const int* in, int n) {
        pair p = {in[get_global_id(0)], own(n)};
        out[get_global_id(0)] = total(p);
      })")};
  for (cl_program object : objects) {
    check(clCompileProgram(object, 1, &device.id,
                           object == objects[0] ? "-DFACTOR=2" : "-DFACTOR=3", 1, &header, &name,
                           nullptr, nullptr));
  }
  cl_program program =
      made(clLinkProgram, device.context, 1, &device.id, "", 2, objects.data(), nullptr, nullptr);
  device.launch_and_print(made(clCreateKernel, program, "add"));
}

cl_program from_binary(const Device& device, const std::string& binary) {
  const size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_program program =
      clCreateProgramWithBinary(device.context, 1, &device.id, &size, &bytes, nullptr, nullptr);
  if (program != nullptr) check(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
  return program;
}

std::string binary_of(cl_program program) {
  size_t size = 0;
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr));
  std::string binary(size, '\0');
  char* into = binary.data();
  check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof into, static_cast<void*>(&into),
                         nullptr));
  return binary;
}

// With "strict", a binary that is refused is an error.
void cached(const Words& arguments) {
  const Device device;
  const std::string binary = contents_of("cache.bin");
  cl_program program = binary.empty() ? nullptr : from_binary(device, binary);
  if (program == nullptr) {
    if (!binary.empty() && !arguments.empty()) check(CL_INVALID_BINARY);
    std::printf("building\n");
    std::remove("cache.bin");
    std::ofstream cache("cache.bin");
    program = device.built(kAddSource);
    cache << binary_of(program);
  }
  device.launch_and_print(made(clCreateKernel, program, "add"));
}

// Reads its input between the binary and the source, whether or not the binary is refused.
void cached_with_input(const Words& /*arguments*/) {
  const Device device;
  cl_program program = from_binary(device, contents_of("cache.bin"));
  std::printf("%s", contents_of("input").c_str());
  if (program == nullptr) program = device.built(contents_of("add.cl").c_str());
  device.launch_and_print(made(clCreateKernel, program, "add"));
}

void reloaded(const Words& /*arguments*/) {
  const Device device;
  cl_program program = from_binary(device, binary_of(device.built(kAddSource)));
  device.launch_and_print(made(clCreateKernel, program, "add"));
}

}  // namespace

Applications build_applications() {
  return {{"from-file", from_file},
          {"linked", linked},
          {"cached", cached},
          {"cached-with-input", cached_with_input},
          {"reloaded", reloaded}};
}

}  // namespace host
