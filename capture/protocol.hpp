// What the layer in the program's process tells `clhunt capture`, which writes the cases. The layer
// forwards a call only when the reply has come, so the case is on disk by then.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "testcase/argument.hpp"

namespace clhunt::capture::protocol {

// Names the folder that holds clhunt's socket.
inline constexpr const char* kFolderVariable = "CLHUNT_CAPTURE";

// clhunt gives these out, so they hold in every process of the program.
enum class DeviceId : uint32_t { None };
enum class ProgramId : uint32_t { None };
enum class KernelId : uint32_t { None };
enum class StepId : uint64_t { None };

struct Digest {
  uint64_t low = 0;
  uint64_t high = 0;
  auto operator<=>(const Digest&) const = default;
};

// The contents of a buffer or image. A larger one is stored only if the folder lacks it.
inline constexpr size_t kLargestInlineBlock = 256;
struct Block {
  Digest digest;
  uint64_t size = 0;
  Bytes bytes;
};

// The reply is a DeviceId.
struct Device {
  std::string library;  // the driver's file
  std::string platform;
  std::string name;
  std::string version;  // "OpenCL 3.0 ..."
  std::vector<std::string> features;
  uint32_t address_bits = 64;
  std::vector<std::string> environment;  // of the process, as "K=V"
};

// The reply to each of the next four is a ProgramId.
struct Header {
  std::string name;
  std::string text;
};
struct FromSource {
  std::string text;
  std::string options;
  std::vector<Header> headers;
  std::string folder;      // the working folder of the process
  bool is_object = false;  // it is compiled, to be linked later
  DeviceId device = DeviceId::None;
  std::optional<Digest> module;  // if `text` is a SPIR-V binary
};
struct FromLink {
  std::vector<ProgramId> inputs;
  std::string options;
};
// Gives None for a binary that no IsBinaryOf has named.
struct FromBinary {
  Digest digest;
};
struct WithoutSource {
  bool is_binary = false;
};

// The reply is Noted.
struct IsBinaryOf {
  Digest digest;
  ProgramId program = ProgramId::None;
  bool is_fallback = false;  // it is what the program builds when that binary is refused
};

// A step is a call in which a driver may crash or hang. The reply is a StepId.
enum class StepKind : uint8_t { Build, MakeBinary, CreateKernel, Launch };
struct Begin {
  StepKind kind = StepKind::Build;
  ProgramId program = ProgramId::None;
  std::string kernel;
};

// The reply is a Plan.
struct AskPlan {
  ProgramId program = ProgramId::None;
  std::string kernel;
  uint32_t parameters = 0;
};
struct Plan {
  KernelId kernel = KernelId::None;  // None if its launches are not wanted
  bool copies_memory = false;
  std::vector<uint32_t> never_written;  // the positions of such parameters
};

// Why an argument cannot be recorded.
enum class Gap : uint8_t { Svm, Pipe, ImageFormat, Unset, Released, TooLarge, UnknownObject };

struct Value {
  Bytes bytes;
};
// Local memory, or a null pointer.
struct SizeOnly {
  uint64_t size = 0;
};
struct Buffer {
  Block contents;
  std::optional<Placement> placement;  // if it overlaps another argument
  bool is_covered = false;             // that one holds all of its bytes, so it was not copied
};
struct Image {
  ImageKind kind = ImageKind::Image2d;
  ImageFormat format;
  std::array<size_t, 3> size = {1, 1, 1};
  Buffer pixels;
};
using Passed = std::variant<Gap, Value, SizeOnly, Buffer, Image, SamplerArg>;

// Unless they were copied, blocks have nothing but their size.
enum class Inputs : uint8_t { Copied, NotReady, Unreadable };

// The reply is Accepted. A launch whose inputs were not ready comes again with them and its step.
struct Launch {
  KernelId kernel = KernelId::None;
  DeviceId device = DeviceId::None;
  StepId step = StepId::None;
  std::vector<size_t> global;
  std::vector<size_t> local;
  std::vector<size_t> offset;
  std::vector<Passed> arguments;
  Inputs inputs = Inputs::Copied;
  bool reaches_svm = false;    // by way of clSetKernelExecInfo
  bool splits_memory = false;  // an image shares memory with another argument, and one is written
};
struct Accepted {
  StepId step = StepId::None;
  bool wants_outputs = false;
};

// The reply is Noted.
struct Output {
  uint32_t position = 0;
  Block contents;
};
struct Outputs {
  StepId step = StepId::None;
  std::vector<Output> outputs;
};

// These have no reply.
struct Queued {  // the driver has taken a launch whose inputs are not ready
  StepId step = StepId::None;
};
struct End {
  StepId step = StepId::None;
  int32_t code = 0;  // OpenCL's
};
struct UsesCommandBuffers {};
struct Fault {
  std::string what;
};

using Request =
    std::variant<Device, FromSource, FromLink, FromBinary, WithoutSource, IsBinaryOf, Begin,
                 AskPlan, Launch, Outputs, Queued, End, UsesCommandBuffers, Fault>;

struct Noted {};
// The layer writes that block to a new file, answers with an int, its errno or 0, and waits on.
struct Store {
  Digest digest;
  std::string path;
};
using Reply = std::variant<Noted, Store, DeviceId, ProgramId, StepId, Plan, Accepted>;

// Null for an argument that is no buffer or image.
template <typename Argument>
auto* buffer_of(Argument& passed) {
  auto* image = std::get_if<Image>(&passed);
  return image != nullptr ? &image->pixels : std::get_if<Buffer>(&passed);
}

}  // namespace clhunt::capture::protocol
