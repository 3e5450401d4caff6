// Plain structs as MessagePack, which does not depend on the two machines' word sizes. A struct is
// the array of its fields. Decoding checks every type, length and range.
#pragma once

#include <boost/pfr/core.hpp>
#include <chrono>
#include <cmath>
#include <nlohmann/json.hpp>

#include "process/wire.hpp"

namespace clhunt::runner::link {

// An enum that the far side sends has a specialisation with its last enumerator.
template <typename Enum>
inline constexpr auto kLastEnumerator = std::numeric_limits<std::underlying_type_t<Enum>>::max();

namespace codec_detail {

using Tree = nlohmann::json;
using process::wire_detail::FixedArray;
using process::wire_detail::Optional;
using process::wire_detail::Resizable;
using process::wire_detail::Variant;

template <typename T>
concept ByteString = std::is_same_v<T, std::string> || std::is_same_v<T, std::vector<uint8_t>>;
template <typename T>
concept Duration = std::is_same_v<T, std::chrono::duration<double>>;

template <typename T>
Tree tree_of(const T& value) {
  if constexpr (std::is_enum_v<T> || std::is_unsigned_v<T>) {
    return static_cast<uint64_t>(value);
  } else if constexpr (std::is_integral_v<T>) {
    return int64_t{value};
  } else if constexpr (Duration<T>) {
    return value.count();
  } else if constexpr (ByteString<T>) {
    return Tree::binary(std::vector<uint8_t>(value.begin(), value.end()));
  } else {
    Tree items = Tree::array();
    const auto add = [&items](const auto& part) { items.push_back(tree_of(part)); };
    if constexpr (Resizable<T> || FixedArray<T>) {
      for (const auto& element : value) add(element);
    } else if constexpr (Optional<T>) {
      if (value) add(*value);
    } else if constexpr (Variant<T>) {
      add(value.index());
      std::visit(add, value);
    } else {
      boost::pfr::for_each_field(value, add);
    }
    return items;
  }
}

template <typename T>
bool read(const Tree& in, T& value);

template <size_t Index, typename T>
bool read_alternative(const Tree& in, size_t wanted, T& value) {
  if constexpr (Index == std::variant_size_v<T>) {
    return false;
  } else {
    return Index == wanted ? read(in, value.template emplace<Index>())
                           : read_alternative<Index + 1>(in, wanted, value);
  }
}

template <typename T>
bool read_array(const Tree& items, T& value) {
  size_t next = 0;
  bool fits = true;
  const auto take = [&](auto& part) {
    fits = fits && next < items.size() && read(items[next], part);
    ++next;
  };
  if constexpr (Resizable<T>) {
    while (fits && next < items.size()) take(value.emplace_back());
  } else if constexpr (FixedArray<T>) {
    for (auto& element : value) take(element);
  } else if constexpr (Optional<T>) {
    if (!items.empty()) take(value.emplace());
  } else if constexpr (Variant<T>) {
    size_t index = 0;
    take(index);
    fits = fits && next < items.size() && read_alternative<0>(items[next], index, value);
    ++next;
  } else {
    boost::pfr::for_each_field(value, take);
  }
  return fits && next == items.size();
}

template <typename T>
bool read(const Tree& in, T& value) {
  if constexpr (std::is_enum_v<T>) {
    if (!in.is_number_unsigned() || in.get<uint64_t>() > static_cast<uint64_t>(kLastEnumerator<T>))
      return false;
    value = static_cast<T>(in.get<uint64_t>());
  } else if constexpr (std::is_integral_v<T>) {
    using Bounds = std::numeric_limits<T>;
    const bool fits = in.is_number_unsigned()
                          ? in.get<uint64_t>() <= uint64_t{Bounds::max()}
                          : in.is_number_integer() && in.get<int64_t>() >= int64_t{Bounds::min()} &&
                                in.get<int64_t>() < 0;
    if (!fits) return false;
    value = static_cast<T>(in.get<int64_t>());
  } else if constexpr (Duration<T>) {
    if (!in.is_number_float() || !std::isfinite(in.get<double>())) return false;
    value = T(in.get<double>());
  } else if constexpr (ByteString<T>) {
    if (!in.is_binary()) return false;
    value.assign(in.get_binary().begin(), in.get_binary().end());
  } else {
    return in.is_array() && read_array(in, value);
  }
  return true;
}

// The library's reader recurses into each array, and a node takes far more room than its bytes. So
// a first pass bounds both.
class ShapeCheck final : public Tree::json_sax_t {
 public:
  bool start_array(size_t /*size*/) override { return ++depth_ <= kDeepest && count(); }
  bool end_array() override { return depth_-- > 0; }
  bool number_integer(int64_t /*value*/) override { return count(); }
  bool number_unsigned(uint64_t /*value*/) override { return count(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return count(); }
  bool binary(Tree::binary_t& /*bytes*/) override { return count(); }

  bool null() override { return false; }
  bool boolean(bool /*value*/) override { return false; }
  bool string(std::string& /*text*/) override { return false; }
  bool start_object(size_t /*size*/) override { return false; }
  bool key(std::string& /*text*/) override { return false; }
  bool end_object() override { return false; }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Tree::exception& /*error*/) override {
    return false;
  }

 private:
  static constexpr size_t kDeepest = 32;
  static constexpr size_t kMostNodes = size_t{1} << 20;

  bool count() { return ++nodes_ <= kMostNodes; }

  size_t depth_ = 0;
  size_t nodes_ = 0;
};

}  // namespace codec_detail

template <typename T>
std::string pack(const T& value) {
  std::string bytes;
  codec_detail::Tree::to_msgpack(codec_detail::tree_of(value), bytes);
  return bytes;
}

// Nothing unless the bytes are exactly one T.
template <typename T>
std::optional<T> unpack(std::string_view bytes) {
  using codec_detail::Tree;
  codec_detail::ShapeCheck check;
  T value{};
  if (!Tree::sax_parse(bytes, &check, Tree::input_format_t::msgpack) ||
      !codec_detail::read(Tree::from_msgpack(bytes), value))
    return std::nullopt;
  return value;
}

}  // namespace clhunt::runner::link
