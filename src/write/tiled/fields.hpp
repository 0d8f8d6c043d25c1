#pragma once

#include "map/tileset.hpp"
#include "write/tiled/printer.hpp"

namespace tilec {

// A printer, with the rules for leaving things out that every part of a map follows.
class TiledFields {
public:
    // Values from origins weaker than `weakest` are left for the reader to inherit again.
    TiledFields(TiledPrinter& printer, Path folder, Origin weakest)
        : out{printer}, folder_{std::move(folder)}, weakest_{weakest} {}

    TiledPrinter& out;

    bool keeps(Origin origin) const { return origin <= weakest_; }

    // Each of these writes a field only if it is not the usual.
    void text(const char* name, std::string_view value, std::string_view usual = {});
    void number(const char* name, double value, double usual = 0);
    void flag(const char* name, bool value, bool usual = false);
    void colour(const char* name, const std::optional<Colour>& value);
    void pair(const char* x_name, const char* y_name, Point value);

    void file(const char* name, const FileRef& value) { out.text(name, value.relative_to(folder_)); }
    void properties(const Properties& all);
    void export_settings(const ExportSettings& settings);

    // Calls `write(item)` for each item, inside a list that is there only if it has items.
    template <class Items, class Write>
    void list(const char* name, bool wrapped, const char* item_name, const Items& items, Write&& write) {
        if (items.empty()) return;
        out.open_list(name, wrapped);
        for (const auto& item : items) {
            out.open(item_name);
            write(item);
            out.close();
        }
        out.close();
    }

private:
    bool keeps_all(const Properties& properties) const;
    Properties kept(const Properties& all) const;

    Path folder_;
    Origin weakest_;
};

}  // namespace tilec
