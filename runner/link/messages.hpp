// What clhunt and `clhunt serve` say to each other. Each message is a 32-bit length and its bytes.
// The far side greets first, and then answers each order with one report.
#pragma once

#include "runner/sandbox.hpp"

namespace clhunt::runner::link {

// Rises with any change to these messages, or to those in runner/protocol.hpp.
inline constexpr uint32_t kLinkVersion = 1;

// Both sides send a sign of life this often. A side that hears nothing for much longer gives up.
inline constexpr Seconds kHeartbeat{2};
inline constexpr Seconds kLongestSilence{30};

// The same in every version.
struct Greeting {
  uint32_t version = kLinkVersion;
  std::string boot;  // changes whenever the far machine starts
};

struct StillHere {
  bool unused = false;  // the codec has no empty struct
};

struct Search {
  TargetRequest request;
  Wanted wanted = Wanted::Named;
};

// A link has one sandbox at a time. Without a prisoner, this only ends the last one.
struct Start {
  std::optional<Prisoner> prisoner;
};

struct Step {
  std::optional<protocol::Request> request;  // none: wait for the program's end
  Phase phase = Phase::Init;
  Seconds timeout{0};
  uint64_t memory_bytes = 0;
};

using Order = std::variant<StillHere, Search, Start, Step>;

// What the far side knows of a Target.
struct FarTarget {
  std::variant<DriverDevice, OfflineCompiler> backend;
  Device device;
  std::string driver;
  std::string version;
  std::vector<std::string> selector;
};

struct Found {
  std::vector<FarTarget> targets;
  std::vector<std::string> problems;
};

struct Started {
  bool unused = false;
};

struct Stepped {
  Ending ending;
  Seconds cpu_used{0};
  uint64_t resident_bytes = 0;
  bool is_running = false;
};

// An exception on the far side.
struct Refused {
  std::string message;
  bool is_input_error = false;
};

using Report = std::variant<StillHere, Found, Started, Stepped, Refused>;

// For Greeting, Order and Report.
template <typename Message>
std::string message_bytes(const Message& message);
// Nothing for bytes that are no such message.
template <typename Message>
std::optional<Message> parse_message(std::string_view bytes);

}  // namespace clhunt::runner::link
