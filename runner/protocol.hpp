// The messages between clhunt and a sandbox. Each request gets one final reply from the worker;
// the supervisor, which watches the worker, may put its own messages in between.
#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runner/device.hpp"
#include "testcase/api/program.hpp"
#include "testcase/case.hpp"

namespace clhunt::runner::protocol {

struct ListDevices {
  std::string library;
};
struct OpenDevice {
  uint32_t index = 0;
  bool has_queue = true;  // without one, nothing can run on the device
};
struct Build {
  std::string source;
  std::string options;
  BuildRoute route = BuildRoute::Direct;
  std::string module;            // SPIR-V, in the place of the source
  bool to_machine_code = false;  // as far as the driver goes without a launch
};

struct ValueData {
  Bytes bytes;
};
// A longer area travels in pieces of this size, so that neither side holds a second copy of it.
inline constexpr size_t kPieceBytes = size_t{4} << 20;
// The memory of one buffer or image, or that which several arguments share.
struct Area {
  size_t size = 0;
  bool is_image = false;
  Bytes bytes;  // all of it, or else none: Fill has then brought it, and Fetch takes it back
};
struct BufferData {
  uint32_t area = 0;
  size_t offset = 0;
  size_t size = 0;  // zero for a null pointer
};
struct LocalData {
  size_t size = 0;
};
struct ImageData {
  ImageKind kind = ImageKind::Image2d;
  ImageFormat format;
  std::array<size_t, 3> size = {};
  uint32_t area = 0;
};
using ArgumentData = std::variant<ValueData, BufferData, LocalData, ImageData, SamplerArg>;

// Launches a kernel of the program that was built last.
struct RunKernel {
  std::string kernel;
  Launch launch;
  std::vector<ArgumentData> arguments;
  bool guard_zones = true;
  std::vector<Area> areas;
  bool reads_back = true;
};
// One piece of an area of the next launch. The pieces come in order.
struct Fill {
  uint32_t area = 0;
  size_t offset = 0;
  Area piece;  // with the size of the whole
  bool guard_zones = true;
};
// Asks for one piece after the launch. The area is released with its last one.
struct Fetch {
  uint32_t area = 0;
  size_t offset = 0;
};
struct ReleaseProgram {
  bool unused = false;  // the wire format has no empty struct
};
// A valid host-API program, with its completions.
struct RunApi {
  api::HostProgram program;
  bool guarded = true;
  uint32_t callback_patience_ms = 0;
};
using Request =
    std::variant<ListDevices, OpenDevice, Build, RunKernel, ReleaseProgram, RunApi, Fill, Fetch>;

struct Memory {
  std::optional<Bytes> changed;  // all of a short area, if any byte differs; or a fetched piece
  std::optional<int64_t> stray_write;  // the first changed guard byte, from the buffer's start
};
struct Done {
  std::vector<Device> devices;
  std::vector<Memory> memory;  // one for each area
};

enum class Blame : uint8_t {
  Driver,
  DeviceLimit,  // a legal refusal
  Case,         // it names a kernel that the program does not have
  Source,       // the compiler rejected the program
  WrongData,    // this and the next are the driver's, seen by a host-API program's checks
  StrayWrite,
};
struct CallFailed {
  std::string call;
  int32_t code = 0;
  Blame blame = Blame::Driver;
  std::string detail;
};
// Until this, none of the kernel has run.
struct Enqueuing {
  uint64_t local_memory_bytes = 0;  // that the driver says the kernel needs
};
struct EnteredPhase {
  Phase phase = Phase::Init;
};

struct Frame {
  std::string module;    // a path; empty for code that was generated in memory
  std::string function;  // mangled; empty if stripped
  uint64_t offset = 0;   // in the module
};
// A thread got a fatal kind of signal. The driver's own handler has not seen it yet.
struct Fault {
  int32_t signal = 0;
  std::vector<Frame> frames;
};
// The answer to kSnapshotSignal.
struct Snapshot {
  bool running = false;  // false if every thread waits
  std::vector<Frame> frames;
};
struct TooManyProcesses {
  uint32_t limit = 0;
};
// The program tried to change something outside its scratch folder.
struct WriteDenied {
  std::string path;
};
// A process got SIGXFSZ or SIGXCPU.
struct LimitReached {
  int32_t signal = 0;
};
struct ProtectionDenied {
  std::string message;
};

using Reply = std::variant<Done, CallFailed, EnteredPhase, Fault, Snapshot, TooManyProcesses,
                           ProtectionDenied, Enqueuing, WriteDenied, LimitReached>;

// Sent to the supervisor, asks for the stack of the busiest thread.
inline constexpr int kSnapshotSignal = SIGUSR1;
// Asks the supervisor to kill the worker and reap it, so that its CPU time counts as clhunt's.
inline constexpr int kEndSignal = SIGTERM;

}  // namespace clhunt::runner::protocol
