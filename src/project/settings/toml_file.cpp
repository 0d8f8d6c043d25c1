#include "project/settings/toml_file.hpp"

#include "read/source.hpp"

#include <fmt/core.h>
#include <functional>
#include <toml++/toml.h>

namespace tilec {
namespace {

using OriginOf = std::function<std::string(const toml::node&)>;

SettingValue value_of(const toml::node& node, const OriginOf& origin) {
    const toml::source_region& region = node.source();
    const Location where{region.path ? *region.path : "", static_cast<int>(region.begin.line)};
    if (const auto* boolean = node.as_boolean()) return {boolean->get(), where};
    if (const auto* integer = node.as_integer()) return {static_cast<double>(integer->get()), where};
    if (const auto* real = node.as_floating_point()) return {real->get(), where};
    if (const auto* string = node.as_string()) return {string->get(), where};
    const auto* array = node.as_array();
    if (!array)
        throw UsageError{origin(node) +
                         ": no setting takes a date or a list of tables, except [[override]] and [[zone]]"};
    std::vector<SettingValue> items;
    for (const toml::node& item : *array) items.push_back(value_of(item, origin));
    return {std::move(items), where};
}

void flatten(const toml::table& table, const std::vector<std::string>& prefix, const OriginOf& origin,
             std::vector<Entry>& entries);

void flatten_zones(const toml::array& zones, const OriginOf& origin, std::vector<Entry>& entries) {
    entries.push_back({{"zone"}, {std::vector<SettingValue>{}}, origin(zones)});
    int number = 0;
    for (const toml::node& zone : zones) {
        if (!zone.as_table()->contains("select"))
            throw UsageError{origin(zone) + R"(: each [[zone]] needs selectors, such as select = "class:ice")"};
        flatten(*zone.as_table(), {"zone", std::to_string(++number)}, origin, entries);
    }
}

void flatten(const toml::table& table, const std::vector<std::string>& prefix, const OriginOf& origin,
             std::vector<Entry>& entries) {
    for (const auto& [name, node] : table) {
        std::vector<std::string> key = prefix;
        key.emplace_back(name.str());
        // An empty [classes.door] still declares the class.
        if (node.is_table() && node.as_table()->empty() && key.size() == 2 && key[0] == "classes")
            entries.push_back({{key[0], key[1], "min"}, {0.0}, origin(node)});
        else if (key == std::vector<std::string>{"zone"} && node.is_array_of_tables())
            flatten_zones(*node.as_array(), origin, entries);
        // In a zone, player.friction is friction.
        else if (node.is_table() && key.size() == 3 && key[0] == "zone" && key[2] == "player")
            flatten(*node.as_table(), prefix, origin, entries);
        else if (node.is_table()) flatten(*node.as_table(), key, origin, entries);
        else entries.push_back({key, value_of(node, origin), origin(node)});
    }
}

Override read_override(toml::node& node, const OriginOf& origin) {
    toml::table* table = node.as_table();
    const toml::node* maps = table ? table->get("maps") : nullptr;
    Override result;
    try {
        if (maps) result.maps = value_of(*maps, origin).texts();
    } catch (const UsageError&) {
        maps = nullptr;
    }
    if (!maps)
        throw UsageError{origin(node) + R"(: each [[override]] needs a list of patterns, such as maps = ["menus/*"])"};
    if (const toml::node* exclude = table->get("exclude"))
        throw UsageError{origin(*exclude) + ": exclude has no effect in an [[override]]; move it to the top"};
    table->erase("maps");
    flatten(*table, {}, origin, result.entries);
    return result;
}

}  // namespace

SettingsFile read_settings_file(const Disk& disk, const Path& path) {
    const std::string name = display_path(path);
    const OriginOf origin = [&](const toml::node& node) {
        return fmt::format("{}:{}", name, node.source().begin.line);
    };
    toml::table table;
    try {
        const Source source = Source::load(disk, path);
        if (!trim(source.text()).empty()) source.require_text();
        source.refuse_conflict_markers();
        table = toml::parse(source.text(), source.file);
    } catch (const Failure& failure) {
        throw UsageError{
            fmt::format("{}:{}: {}. {}", name, failure.finding.where.line, failure.what(), failure.finding.remedy)};
    } catch (const toml::parse_error& error) {
        throw UsageError{
            fmt::format("{}:{}: this is not valid TOML: {}", name, error.source().begin.line, error.description())};
    }
    SettingsFile file;
    if (toml::node* overrides = table.get("override")) {
        if (!overrides->is_array()) throw UsageError{origin(*overrides) + ": write [[override]], with two brackets"};
        for (toml::node& node : *overrides->as_array()) file.overrides.push_back(read_override(node, origin));
        table.erase("override");
    }
    flatten(table, {}, origin, file.entries);
    return file;
}

std::vector<Entry> parse_assignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::string origin = "--set " + std::string{text};
    if (equals == std::string_view::npos) throw UsageError{origin + ": write KEY=VALUE, such as player.jump_speed=560"};
    std::vector<Entry> entries;
    try {
        flatten(
            toml::parse(text), {}, [&](const toml::node&) { return origin; }, entries);
    } catch (const toml::parse_error&) {
        Entry entry{.value = {std::string{trim(text.substr(equals + 1))}}, .origin = origin};
        for (const std::string_view part : split(trim(text.substr(0, equals)), '.')) entry.key.emplace_back(part);
        entries.push_back(std::move(entry));
    }
    return entries;
}

}  // namespace tilec
