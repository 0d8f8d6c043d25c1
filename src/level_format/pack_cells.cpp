#include "level_format/pack_cells.hpp"

#include "level_format/varint.hpp"

#include <tlvl.hpp>

namespace tilec {
namespace {

using namespace tlvl::format;

// Greedy: at each cell it takes the run that saves most, counting a byte for each cell that would be listed.
class BlockPacker {
public:
    BlockPacker(std::span<const std::uint32_t> cells, std::size_t width)
        : cells_{cells}, width_{width}, distance_{2 * width} {}

    std::string pack() && {
        while (at_ < cells_.size()) {
            const Choice choice = choose();
            // Ending a list early costs one byte, to start the next list.
            if (choice.saving < (listed_ > 0 ? 1 : 0)) {
                learn_stride();
                advance(1, true);
                ++listed_;
                continue;
            }
            put_listed();
            if (choice.run == Run::empty && at_ + choice.length == cells_.size()) break;
            put(choice);
        }
        put_listed();
        return std::move(out_);
    }

private:
    struct Choice {
        Run run = Run::listed;
        std::size_t length = 1, distance = 0;
        std::ptrdiff_t saving = -1;
    };

    struct Known {
        std::uint32_t gid = 0, index = 0;
    };

    static constexpr int place_bits = 12, palette_bits = 10;
    static constexpr std::size_t hashed_cells = 3, places_in_run = 4;

    Choice choose() const {
        Choice best;
        const auto offer = [&](Run run, std::size_t length, std::ptrdiff_t bytes, std::size_t distance = 0) {
            const std::ptrdiff_t saving = static_cast<std::ptrdiff_t>(length) - bytes - (length > long_run ? 1 : 0);
            if (saving > best.saving) best = {run, length, distance, saving};
        };
        const std::uint32_t gid = cells_[at_];
        const std::size_t repeats = 1 + matching(at_ + 1, 1);
        if (gid == 0) offer(Run::empty, repeats, 1);
        offer(Run::above, matching(at_, width_), 1);
        offer(Run::again, matching(at_, distance_), 1);
        if (gid != 0) {
            if (at_ >= width_ && stride_ != 0) offer(Run::stamp, adding(at_, width_, stride_), 1);
            offer(Run::repeat, repeats, 2);
            offer(Run::rise, 1 + adding(at_ + 1, 1, 1), 2);
        }
        const std::size_t distance = at_ - places_[place_of(at_)];
        offer(Run::copy, matching(at_, distance), distance < 128 ? 2 : 3, distance);
        return best;
    }

    // How many cells from `from` on are each `added` more than the cell `distance` before.
    std::size_t adding(std::size_t from, std::size_t distance, std::uint32_t added) const {
        std::size_t end = from;
        while (end < cells_.size() && cells_[end] == cells_[end - distance] + added) ++end;
        return end - from;
    }

    std::size_t matching(std::size_t from, std::size_t distance) const {
        constexpr std::size_t batch = 8;
        if (distance == 0 || distance > from || from == cells_.size() || cells_[from] != cells_[from - distance])
            return 0;
        std::size_t end = from;
        while (end + batch <= cells_.size() && std::equal(&cells_[end], &cells_[end] + batch, &cells_[end - distance]))
            end += batch;
        return end - from + adding(end, distance, 0);
    }

    std::size_t place_of(std::size_t at) const {
        if (at + hashed_cells > cells_.size()) return 0;
        std::uint32_t hash = 0;
        for (std::size_t i = 0; i < hashed_cells; ++i) hash = (hash + cells_[at + i]) * 2654435761U;
        return hash >> (32 - place_bits);
    }

    // Notes the first few cells as places to copy from; noting all would cost much time and save little.
    void advance(std::size_t length, bool is_varied) {
        for (std::size_t i = 0; i < (is_varied ? std::min(length, places_in_run) : 1); ++i)
            places_[place_of(at_ + i)] = static_cast<std::uint16_t>(at_ + i);
        at_ += length;
    }

    void learn_stride() {
        if (at_ >= width_) stride_ = next_stride(stride_, cells_[at_], cells_[at_ - width_]);
    }

    void put(const Choice& choice) {
        put_head(choice.run, choice.length);
        if (choice.run == Run::copy) put_varint(out_, distance_ = choice.distance);
        if (choice.run == Run::repeat || choice.run == Run::rise) {
            put_gid(cells_[at_]);
            learn_stride();
        }
        advance(choice.length, choice.run != Run::empty && choice.run != Run::repeat);
    }

    void put_listed() {
        if (listed_ == 0) return;
        put_head(Run::listed, listed_);
        for (; listed_ > 0; --listed_) put_gid(cells_[at_ - listed_]);
    }

    void put_head(Run run, std::size_t length) {
        out_ += static_cast<char>(std::min<std::size_t>(length - 1, long_run) << 3 | static_cast<unsigned>(run));
        if (length > long_run) put_varint(out_, length - 1 - long_run);
    }

    // A gid that another has pushed out of the table simply joins the palette again.
    void put_gid(std::uint32_t gid) {
        if (gid == 0) return put_varint(out_, 0);
        Known& known = palette_[gid * 2654435761U >> (32 - palette_bits)];
        if (known.gid == gid) return put_varint(out_, std::uint64_t{known.index} << 1);
        known = {gid, ++newest_index_};
        const std::uint32_t number = gid & number_mask;
        const std::uint64_t code = zigzag(std::int64_t{number} - newest_number_) << 1 | 1;
        newest_number_ = number;
        if (gid != number || code == flags_follow) {
            put_varint(out_, flags_follow);
            out_ += static_cast<char>(gid >> 28);
        }
        put_varint(out_, code);
    }

    std::span<const std::uint32_t> cells_;
    std::size_t width_, distance_, at_ = 0;
    std::size_t listed_ = 0;  // The cells before `at_` that wait to be listed.
    std::uint32_t stride_ = 0, newest_number_ = 0, newest_index_ = 0;
    std::array<std::uint16_t, 1U << place_bits> places_{};
    std::array<Known, 1U << palette_bits> palette_{};
    std::string out_;
};

}  // namespace

std::string pack_cells(std::span<const std::uint32_t> cells, std::size_t width) {
    return BlockPacker{cells, width}.pack();
}

}  // namespace tilec
