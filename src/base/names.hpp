#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace tilec {

// The spellings of an enum's values, in their order. Specialise it next to the enum.
template <class Enum>
inline constexpr std::array<std::string_view, 0> names_of{};

template <class... Text>
constexpr auto spellings(Text... text) {
    return std::array<std::string_view, sizeof...(Text)>{text...};
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    return names_of<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
    for (std::size_t i = 0; i < names_of<Enum>.size(); ++i)
        if (names_of<Enum>[i] == name) return static_cast<Enum>(i);
    return std::nullopt;
}

}  // namespace tilec
