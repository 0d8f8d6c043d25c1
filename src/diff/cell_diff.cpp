#include "diff/cell_diff.hpp"

#include <limits>

namespace tilec {
namespace {

// Steps through the painted cells of a grid row by row, across its chunks.
class Cursor {
public:
    // Compares as cells are read: by row, then by column.
    using Place = std::pair<int, int>;
    static constexpr Place end{std::numeric_limits<int>::max(), 0};

    explicit Cursor(const Grid<Gid>& grid) {
        for (const Chunk<Gid>& chunk : grid.chunks)
            for (int y = chunk.area.y; y < chunk.area.bottom(); ++y) rows_.push_back({{y, chunk.area.x}, chunk.row(y)});
        std::ranges::sort(rows_, {}, &Row::start);
        skip_empty();
    }

    Place place() const {
        return row_ < rows_.size() ? Place{rows_[row_].start.first, rows_[row_].start.second + column_} : end;
    }

    // The gid at `wanted`, which is not past place().
    Gid take(Place wanted) {
        if (place() != wanted) return {};
        const Gid gid = rows_[row_].gids[column_++];
        skip_empty();
        return gid;
    }

private:
    struct Row {
        Place start;
        std::span<const Gid> gids;
    };

    void skip_empty() {
        for (; row_ < rows_.size(); ++row_, column_ = 0)
            for (; column_ < std::ssize(rows_[row_].gids); ++column_)
                if (!rows_[row_].gids[column_].empty()) return;
    }

    std::vector<Row> rows_;
    std::size_t row_ = 0;
    int column_ = 0;
};

void absorb(CellRegion& region, const CellRegion& other) {
    region.bounds = region.bounds.united(other.bounds);
    region.painted += other.painted;
    region.erased += other.erased;
    region.replaced += other.replaced;
    if (region.before != other.before) region.before = CellRegion::various;
    if (region.after != other.after) region.after = CellRegion::various;
}

// Joins cells, given row by row, into regions. It remembers only the row above and one entry for each region begun.
class RegionFinder {
public:
    void add(Cell cell, TileKey before, TileKey after) {
        if (cell.y != y_) start_row(cell.y);
        const CellRegion single{
            {{cell.x, cell.y, 1, 1}, before == 0, after == 0, before != 0 && after != 0}, before, after};

        std::optional<std::size_t> region;
        if (!row_.empty() && row_.back().x == cell.x - 1) region = root(row_.back().region);
        while (next_above_ < above_.size() && above_[next_above_].x < cell.x - 1) ++next_above_;
        for (std::size_t i = next_above_; i < above_.size() && above_[i].x <= cell.x + 1; ++i)
            region = unite(region.value_or(root(above_[i].region)), root(above_[i].region));

        if (region) {
            absorb(regions_[*region], single);
        } else {
            region = regions_.size();
            parents_.push_back(*region);
            regions_.push_back(single);
        }
        row_.push_back({cell.x, *region});
    }

    std::vector<CellRegion> finish() && {
        std::erase_if(regions_, [](const CellRegion& region) { return region.bounds.empty(); });
        return std::move(regions_);
    }

private:
    struct Member {
        int x;
        std::size_t region;
    };

    void start_row(int y) {
        if (y - 1 != y_) row_.clear();
        above_.swap(row_);
        row_.clear();
        next_above_ = 0;
        y_ = y;
    }

    std::size_t root(std::size_t region) {
        while (parents_[region] != region) region = parents_[region] = parents_[parents_[region]];
        return region;
    }

    // The earlier region absorbs the later one, which keeps the regions in order.
    std::size_t unite(std::size_t a, std::size_t b) {
        if (a > b) std::swap(a, b);
        if (a == b) return a;
        absorb(regions_[a], regions_[b]);
        regions_[b] = {};
        return parents_[b] = a;
    }

    std::vector<CellRegion> regions_;
    std::vector<std::size_t> parents_;
    std::vector<Member> above_, row_;
    std::size_t next_above_ = 0;
    int y_ = 0;
};

}  // namespace

std::vector<CellRegion> changed_regions(const Grid<Gid>& before, const Grid<Gid>& after, const TileNames& names) {
    Cursor old_cells{before}, new_cells{after};
    RegionFinder finder;
    for (Cursor::Place place; (place = std::min(old_cells.place(), new_cells.place())) != Cursor::end;) {
        const TileKey was = names.key(old_cells.take(place), earlier), is = names.key(new_cells.take(place), later);
        if (was != is) finder.add({place.second, place.first}, was, is);
    }
    return std::move(finder).finish();
}

}  // namespace tilec
