#pragma once

#include "picture/feature.hpp"

#include <array>

// The style of all that is drawn over a map. docs/pictures.md explains the names.
namespace tilec::legend {

inline constexpr Style within_reach{"within reach", rgb(0x38bdf8), 70, 1};
inline constexpr Style other_shapes{"other shapes", rgb(0xaab4c4, 170), 0, 1};

inline constexpr Style solid{"solid", rgb(0xcbd5e1), 40};
inline constexpr Style platform{"platform", rgb(0xe0b070), 90};
inline constexpr Style hazard{"hazard", rgb(0xff4d4d), 100};
inline constexpr Style ladder{"ladder", rgb(0xb5d95a), 70};

inline constexpr Style water{"water", rgb(0x3b6cff), 90};
inline constexpr Style push{"push", rgb(0xa5f3fc), 30, 1.5};
inline constexpr Style zone{"zone", rgb(0xd8b4fe), 45, 1.5};
inline constexpr Style turning_wall{"turning wall", rgb(0xa3e635), 120};

inline constexpr Style start{"start", rgb(0x4ade80), 70};
inline constexpr Style goal{"goal", rgb(0xffd84a), 70};
inline constexpr Style coin{"coin", rgb(0xfff0a0), 50};
inline constexpr Style needed{"needed for the goal", rgb(0xf5b301), 130};
inline constexpr Style spring{"spring", rgb(0xff8ad8), 90};
inline constexpr Style teleport{"teleport", rgb(0xb794ff), 90};
inline constexpr Style gate{"gate", rgb(0x6f9bff), 110};

inline constexpr Style moving_platform{"moving platform", rgb(0x5eead4), 110};
inline constexpr Style solid_platform{"solid moving platform", rgb(0x14a394), 190};
inline constexpr Style moving_hazard{"moving hazard", rgb(0xff7a59), 150};
inline constexpr Style blinking_hazard{"blinking hazard", rgb(0xff9fb0), 70};
inline constexpr Style enemy{"enemy that bounces", rgb(0xe040fb), 130};
inline constexpr Style breakable{"breakable", rgb(0xc9884f), 120};

inline constexpr Style route{"route", rgb(0xffffff)};
inline constexpr Style attempt{"best attempt", rgb(0xffc79a)};
inline constexpr Style nearest{"nearest to the goal", rgb(0xff9a4d), 110};
inline constexpr Style barrier{"barrier", rgb(0xff5fa2), 60, 3};
inline constexpr Style trap{"way into a trap", rgb(0xf472b6), 110};

inline constexpr std::array maybe_solid{Style{"might be solid", rgb(0x22d3ee), 70},
                                        Style{"might be solid", rgb(0xfb923c), 50},
                                        Style{"might be solid", rgb(0xf0abfc), 50}};

}  // namespace tilec::legend
