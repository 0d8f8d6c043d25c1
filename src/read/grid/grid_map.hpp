#pragma once

#include "read/library.hpp"

// What the readers of the plain grid formats share: each makes an ordinary map of its rows.
namespace tilec {

// Gathers rows of ids, and remembers the line of each.
class Rows {
public:
    void add(std::uint32_t id);
    void end_row(int line);

    // Throws a Failure at the first row that is not `width` long, or else not as long as most are.
    void require_rectangle(std::optional<int> width = {}) const;
    void require_height(int wanted) const;
    // Throws a Failure at the first id that is not 0 and that the tileset lacks.
    void require_known(const Tileset& tileset, std::string_view remedy) const;

    // The rest is for rows that make a rectangle.
    int width() const { return rows_.front().length; }
    int height() const { return static_cast<int>(rows_.size()); }
    std::span<const Gid> cells() const { return cells_; }
    Layer take_layer(std::string name);

private:
    struct Row {
        int length, line;
    };

    std::vector<Gid> cells_;
    std::vector<Row> rows_;
    std::size_t row_start_ = 0;
};

Property text_property(std::string name, std::string_view value);

// The tile for a grid's id. A kind of collision becomes its `collision` property, and any other role its class.
Tile tile_with_role(std::uint32_t grid_id, std::string_view role);

// Completes a map that has its file, layers and properties. The first layer gives its size.
Map finish_grid_map(Map map, Tileset tileset, int tile_size, Library& library);

}  // namespace tilec
