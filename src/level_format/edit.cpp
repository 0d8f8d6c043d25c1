#include "level_format/edit.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "map/file_ref.hpp"

#include <unordered_set>

namespace tilec {
namespace {

// A record or list with `edit(key, value)` in place of each value, or without it if that gives nothing. The keys of a
// list are its positions.
template <class Edit>
Value edited(Document& document, Value parent, Edit&& edit) {
    if (parent.kind() == Kind::record) {
        Record record{document};
        for_each_member(parent, [&](std::string_view key, Value member) {
            if (const Value value = edit(key, member); value.exists()) record.add(key, value);
        });
        return record.finish();
    }
    if (parent.kind() != Kind::list) return parent;
    std::vector<Value> items;
    for (std::size_t i = 0; i < parent.size(); ++i)
        if (const Value value = edit(std::to_string(i), parent[i]); value.exists()) items.push_back(value);
    return document.list(items);
}

// `record`, with the items or members of its member `name` edited.
template <class Edit>
Value edited_within(Document& document, Value record, std::string_view name, Edit&& edit) {
    return edited(document, record, [&](std::string_view key, Value member) {
        return key == name ? edited(document, member, edit) : member;
    });
}

class Rebaser {
public:
    Rebaser(Document& document, const Path& from, const Path& to) : document_{document}, from_{from}, to_{to} {}

    Value rebase(Value parent) {
        if (!has_paths(parent)) return parent;
        return edited(document_, parent, [&](std::string_view key, Value member) {
            if (key == "image") return path(member);
            if (key == properties_key) return properties(member, parent[property_types_key]);
            return holds_user_keys(key) ? member : rebase(member);
        });
    }

private:
    // Most of a level has none, and need not be copied.
    static bool has_paths(Value value) {
        return value["image"].exists() || value[property_types_key].exists() || std::ranges::any_of(value, has_paths);
    }

    Value path(Value written) {
        if (written.kind() != Kind::text) return written;
        return document_.keep(FileRef::resolve(written.text(), from_).relative_to(to_));
    }

    Value properties(Value values, Value types) {
        if (!types.exists()) return values;
        MemberFinder type_of{types};
        return edited(document_, values, [&](std::string_view key, Value member) {
            const Value type = type_of(key);
            return type["type"].text() == "file" ? path(member) : properties(member, type["members"]);
        });
    }

    Document& document_;
    const Path &from_, &to_;
};

bool is_for_editor(Value layer, Value groups) {
    Value owner = layer;
    for (std::int64_t depth = 0; owner.exists() && depth <= limits::nesting; ++depth) {
        const Value mark = owner[properties_key]["editor_only"];
        if (mark.exists()) return mark.boolean() || mark.number() != 0 || equal_ignoring_case(mark.text(), "true");
        owner = groups[static_cast<std::size_t>(owner["group"].integer(-1))];
    }
    return !layer["visible"].boolean(true);
}

using Numbers = std::unordered_set<std::int64_t>;

void collect_cells(const Document& document, Value grid, Numbers& shown) {
    std::vector<std::uint32_t> cells;
    for_each_block(extent_of(grid), extent_of(grid), [&](std::size_t, const CellRect& block) {
        document.read(grid, block, cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        for (const std::uint32_t cell : cells) shown.insert(Gid{cell}.number());
    });
}

Numbers shown_tiles(const Document& document) {
    Numbers shown;
    for (const Value layer : document.root["layers"]) {
        collect_cells(document, layer[rows_key], shown);
        for (const Value chunk : layer["chunks"]) collect_cells(document, chunk[rows_key], shown);
        for (const Value object : layer["objects"]) shown.insert(object["gid"].integer() & Gid::max_number);
    }
    return shown;
}

Value without_unused_tiles(Document& document, Value tileset, const Numbers& shown) {
    const auto id_of = [](std::string_view key) { return parse_integer(key).value_or(0) & Gid::max_number; };
    const std::int64_t first_gid = tileset["first_gid"].integer() & Gid::max_number;
    const auto is_shown = [&](std::string_view key) { return shown.contains(first_gid + id_of(key)); };
    Numbers frames;
    for_each_member(tileset["tiles"], [&](std::string_view key, Value tile) {
        if (is_shown(key))
            for (const Value frame : tile["animation"]) frames.insert(frame["tile"].integer());
    });
    const auto if_used = [&](std::string_view key, Value tile) {
        return is_shown(key) || frames.contains(id_of(key)) ? tile : Value{};
    };
    return edited_within(document, edited_within(document, tileset, "tiles", if_used), "wang_sets",
                         [&](std::string_view, Value set) { return edited_within(document, set, "tiles", if_used); });
}

}  // namespace

void rebase_paths(Document& document, const Path& from, const Path& to) {
    if (from != to) document.root = Rebaser{document, from, to}.rebase(document.root);
}

void drop_editor_layers(Document& document) {
    const Value groups = document.root["groups"];
    document.root = edited_within(document, document.root, "layers", [&](std::string_view, Value layer) {
        return is_for_editor(layer, groups) ? Value{} : layer;
    });
}

void drop_unused_tiles(Document& document) {
    const Numbers shown = shown_tiles(document);
    document.root = edited_within(document, document.root, "tilesets", [&](std::string_view, Value tileset) {
        return without_unused_tiles(document, tileset, shown);
    });
}

}  // namespace tilec
