// A helper program's end of the message channel that process::Child opens.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clhunt::process {

// The descriptor on which a child finds the channel. A message is a 32-bit length, then its bytes.
inline constexpr int kChannelDescriptor = 3;

std::string header_of(std::string_view message);

// Blocks. Nothing once the parent has closed the channel.
std::optional<std::string> receive_from_parent();
bool send_to_parent(std::string_view message);

}  // namespace clhunt::process
