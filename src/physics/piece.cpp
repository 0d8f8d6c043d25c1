#include "physics/piece.hpp"

#include <tuple>

namespace tilec {
namespace {

constexpr std::uint32_t leaf_size = 6;

// Twice the centre, which saves a division.
Box centre_of(const Piece& piece) {
    const Length x = piece.box.left + piece.box.right, y = piece.box.top + piece.box.bottom;
    return {x, y, x, y};
}

}  // namespace

PieceIndex::PieceIndex(std::vector<Piece> pieces) : pieces_{std::move(pieces)} {
    // The map's endless edges get a leaf of their own, or they would stretch every box above them.
    const auto bounded = std::stable_partition(pieces_.begin(), pieces_.end(),
                                               [](const Piece& piece) { return piece.box.is_endless(); });
    const auto unbounded = static_cast<std::uint32_t>(bounded - pieces_.begin());
    build(0, unbounded);
    build(unbounded, static_cast<std::uint32_t>(pieces_.size()) - unbounded);
}

void PieceIndex::build(std::uint32_t first, std::uint32_t count) {
    if (count == 0) return;
    const std::span<Piece> pieces = std::span{pieces_}.subspan(first, count);
    Box box = pieces.front().box, centres = centre_of(pieces.front());
    for (const Piece& piece : pieces) {
        box = box.united(piece.box);
        centres = centres.united(centre_of(piece));
    }
    // A total order, so that every standard library builds the same tree and the search takes the same way.
    const auto before = [across = centres.width() >= centres.height()](const Piece& a, const Piece& b) {
        const Length first_middle = across ? centre_of(a).left : centre_of(a).top,
                     second_middle = across ? centre_of(b).left : centre_of(b).top;
        const auto rest = [](const Piece& p) {
            return std::tie(p.box.left, p.box.top, p.box.right, p.box.bottom, p.kind, p.surface, p.gate, p.index,
                            p.rise);
        };
        return first_middle != second_middle ? first_middle < second_middle : rest(a) < rest(b);
    };
    const std::size_t node = nodes_.size();
    nodes_.push_back({box, first, count <= leaf_size ? count : 0});
    if (count <= leaf_size) {
        std::ranges::sort(pieces, before);
    } else {
        std::ranges::nth_element(pieces, pieces.begin() + count / 2, before);
        build(first, count / 2);
        build(first + count / 2, count - count / 2);
    }
    nodes_[node].skip = static_cast<std::uint32_t>(nodes_.size());
}

void PieceIndex::find(const Box& box, KeySet keys, std::vector<Piece>& found) const {
    found.clear();
    for_each(box, keys, [&](const Piece& piece) { found.push_back(piece); });
}

std::vector<Piece> PieceIndex::find(const Box& box, KeySet keys) const {
    std::vector<Piece> found;
    find(box, keys, found);
    return found;
}

}  // namespace tilec
