#include "map/transform.hpp"

#include <cmath>
#include <numbers>

namespace tilec {

Transform Transform::rotation(double degrees) {
    if (degrees == 0) return {};
    // Maths libraries differ in the last bit. Rounding hides that, and makes right angles exact.
    const auto rounded = [](double value) { return std::round(value * 0x1p36) / 0x1p36; };
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const double cosine = rounded(std::cos(radians)), sine = rounded(std::sin(radians));
    return {cosine, -sine, sine, cosine};
}

}  // namespace tilec
