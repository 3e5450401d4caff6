#include "runner/link/messages.hpp"

#include "runner/link/codec.hpp"

namespace clhunt::runner::link {

template <>
inline constexpr auto kLastEnumerator<Phase> = Phase::Release;
template <>
inline constexpr auto kLastEnumerator<Excess> = Excess::Output;
template <>
inline constexpr auto kLastEnumerator<protocol::Blame> = protocol::Blame::StrayWrite;
template <>
inline constexpr auto kLastEnumerator<ChannelOrder> = ChannelOrder::Luminance;
template <>
inline constexpr auto kLastEnumerator<ChannelType> = ChannelType::Float;

template <typename Message>
std::string message_bytes(const Message& message) {
  return pack(message);
}

template <typename Message>
std::optional<Message> parse_message(std::string_view bytes) {
  return unpack<Message>(bytes);
}

template std::string message_bytes(const Greeting&);
template std::string message_bytes(const Order&);
template std::string message_bytes(const Report&);
template std::optional<Greeting> parse_message(std::string_view);
template std::optional<Order> parse_message(std::string_view);
template std::optional<Report> parse_message(std::string_view);

}  // namespace clhunt::runner::link
