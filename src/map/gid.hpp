#pragma once

#include <cstdint>

namespace tilec {

// On hexagonal maps `diagonal` is a turn by 60 degrees; elsewhere `hex120` has no effect.
enum class Flip : std::uint32_t { hex120 = 1U << 28, diagonal = 1U << 29, y = 1U << 30, x = 1U << 31 };

// A cell as Tiled stores it: four flag bits above a map-wide tile number.
class Gid {
public:
    static constexpr std::uint32_t max_number = (1U << 28) - 1;

    constexpr Gid() = default;
    constexpr explicit Gid(std::uint32_t bits) : bits_{bits} {}

    constexpr std::uint32_t bits() const { return bits_; }
    constexpr std::uint32_t number() const { return bits_ & max_number; }
    constexpr std::uint32_t flags() const { return bits_ & ~max_number; }
    constexpr bool empty() const { return number() == 0; }
    constexpr bool has(Flip flip) const { return (bits_ & static_cast<std::uint32_t>(flip)) != 0; }
    constexpr Gid with_number(std::uint32_t number) const { return Gid{flags() | number}; }

    friend constexpr bool operator==(Gid, Gid) = default;

private:
    std::uint32_t bits_ = 0;
};

}  // namespace tilec
