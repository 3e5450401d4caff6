// Turns plain structs into bytes and back, for messages between clhunt and its own helpers.
// Handles numbers, enums, strings, vectors, arrays, optionals, variants and aggregates of those.
#pragma once

#include <array>
#include <boost/pfr/core.hpp>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace clhunt::process {
namespace wire_detail {

template <typename T>
concept Flat = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Resizable = requires(T value) { value.resize(0); };
template <typename T>
concept FixedArray = requires(T value) { value.fill(value[0]); };
template <typename T>
concept Optional = requires(T value) {
  value.has_value();
  value.emplace();
};
template <typename T>
concept Variant = requires(T value) { value.valueless_by_exception(); };

template <typename T>
void put(std::string& out, const T& value) {
  if constexpr (Flat<T>) {
    out.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (Resizable<T>) {
    put(out, static_cast<uint32_t>(value.size()));
    if constexpr (Flat<typename T::value_type>) {
      out.append(reinterpret_cast<const char*>(value.data()),
                 value.size() * sizeof(typename T::value_type));
    } else {
      for (const auto& element : value) put(out, element);
    }
  } else if constexpr (FixedArray<T>) {
    for (const auto& element : value) put(out, element);
  } else if constexpr (Optional<T>) {
    put(out, value.has_value());
    if (value) put(out, *value);
  } else if constexpr (Variant<T>) {
    put(out, static_cast<uint8_t>(value.index()));
    std::visit([&out](const auto& held) { put(out, held); }, value);
  } else {
    boost::pfr::for_each_field(value, [&out](const auto& field) { put(out, field); });
  }
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}
  bool finished() const { return ok_ && rest_.empty(); }

  template <typename T>
  void get(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      value = next<uint8_t>() != 0;
    } else if constexpr (Flat<T>) {
      copy(&value, sizeof value);
    } else if constexpr (Resizable<T>) {
      get_sequence(value);
    } else if constexpr (FixedArray<T>) {
      for (auto& element : value) get(element);
    } else if constexpr (Optional<T>) {
      if (next<bool>()) {
        get(value.emplace());
      } else {
        value.reset();
      }
    } else if constexpr (Variant<T>) {
      get_alternative<0>(value, next<uint8_t>());
    } else {
      boost::pfr::for_each_field(value, [this](auto& field) { this->get(field); });
    }
  }

 private:
  template <typename T>
  T next() {
    T value{};
    get(value);
    return value;
  }

  void copy(void* to, size_t size) {
    ok_ = ok_ && size <= rest_.size();
    if (!ok_ || size == 0) return;
    std::memcpy(to, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  // The sender may be corrupted, so a length allocates no more than the bytes that back it.
  template <typename T>
  void get_sequence(T& value) {
    using Element = typename T::value_type;
    const size_t count = next<uint32_t>();
    value.clear();
    ok_ = ok_ && count <= rest_.size();
    if constexpr (Flat<Element>) {
      if (ok_) value.resize(count);
      copy(value.data(), count * sizeof(Element));
    } else {
      while (ok_ && value.size() < count) get(value.emplace_back());
    }
  }

  template <size_t Index, typename T>
  void get_alternative(T& value, size_t wanted) {
    if constexpr (Index == std::variant_size_v<T>) {
      ok_ = false;
    } else if (Index == wanted) {
      get(value.template emplace<Index>());
    } else {
      get_alternative<Index + 1>(value, wanted);
    }
  }

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace wire_detail

template <typename T>
std::string encode(const T& value) {
  std::string bytes;
  wire_detail::put(bytes, value);
  return bytes;
}

// Nothing if the bytes are not exactly one T. Enums are not range-checked.
template <typename T>
std::optional<T> decode(std::string_view bytes) {
  T value{};
  wire_detail::Reader reader(bytes);
  reader.get(value);
  if (!reader.finished()) return std::nullopt;
  return value;
}

}  // namespace clhunt::process
