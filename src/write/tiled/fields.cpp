#include "write/tiled/fields.hpp"

namespace tilec {

void TiledFields::text(const char* name, std::string_view value, std::string_view usual) {
    if (value != usual) out.text(name, value);
}

void TiledFields::number(const char* name, double value, double usual) {
    if (value != usual) out.number(name, value);
}

void TiledFields::flag(const char* name, bool value, bool usual) {
    if (value != usual) out.flag(name, value);
}

void TiledFields::colour(const char* name, const std::optional<Colour>& value) {
    if (value) out.text(name, short_text(*value));
}

void TiledFields::pair(const char* x_name, const char* y_name, Point value) {
    if (value == Point{}) return;
    out.number(x_name, value.x);
    out.number(y_name, value.y);
}

void TiledFields::properties(const Properties& all) {
    if (keeps_all(all)) out.properties(all);
    else out.properties(kept(all));
}

void TiledFields::export_settings(const ExportSettings& settings) {
    if (settings.empty()) return;
    out.open("export");
    if (!settings.target.empty()) file("target", settings.target);
    text("format", settings.format);
    out.close();
}

bool TiledFields::keeps_all(const Properties& properties) const {
    return std::ranges::all_of(properties, [&](const Property& property) {
        const auto* parts = std::get_if<Properties>(&property.value);
        return keeps(property.origin) && (!parts || keeps_all(*parts));
    });
}

Properties TiledFields::kept(const Properties& all) const {
    Properties properties;
    for (const Property& property : all) {
        if (!keeps(property.origin)) continue;
        if (auto* parts = std::get_if<Properties>(&properties.emplace_back(property).value)) *parts = kept(*parts);
    }
    return properties;
}

}  // namespace tilec
