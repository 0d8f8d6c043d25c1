#include "project/selector_check.hpp"

#include "map/tile_table.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

using Search = SelectorCheck::Search;

bool can_apply(const SettingSelector& setting, const Subject& subject) {
    switch (setting.applies_to) {
    case SettingSelector::objects: return subject.object && !subject.shape;
    case SettingSelector::tiles: return subject.tile && !subject.shape;
    case SettingSelector::anything: break;
    }
    // An empty layer is still the layer that the selector means.
    return subject.object || subject.tile || setting.selector->is_whole_layer();
}

// Returns true once all the searches have a match.
bool search_map(const Map& map, std::span<Search> searches, bool wants_corrections) {
    auto open = static_cast<std::size_t>(std::ranges::count(searches, false, &Search::has_match));
    const auto test = [&](const Subject& subject) {
        for (Search& search : searches) {
            if (search.has_match || !can_apply(search.setting, subject)) continue;
            search.has_match = search.setting.selector->matches(subject);
            if (search.has_match) --open;
            else if (wants_corrections && !search.correction)
                search.correction = search.setting.selector->corrected_for(subject);
        }
    };
    const auto test_with_shapes = [&](const Subject& subject) {
        test(subject);
        for (const Object& shape : subject.tile_shapes()) test(subject.for_shape(&shape));
    };
    const std::vector<PlacedLayer> layers = flatten(map.layers);
    for (const PlacedLayer& layer : layers) {
        test(Subject::of_layer(layer));
        for (auto object = layer.layer->objects.begin(); open > 0 && object != layer.layer->objects.end(); ++object)
            test_with_shapes(Subject::of_object(map, layer, *object));
    }
    // Tiles come last, since finding them means going through every cell.
    for (auto layer = layers.begin(); open > 0 && layer != layers.end(); ++layer)
        for (const std::uint32_t number : tiles_in(layer->layer->tiles))
            test_with_shapes(Subject::of_tile(map, *layer, Gid{number}));
    return open == 0;
}

Finding unused_selector(const Map& map, const SettingSelector& setting, const std::optional<std::string>& correction) {
    const Location& origin = setting.selector->origin();
    return {.code = Code::selector_unused,
            .where = origin.file.empty() ? map.at(map.line) : origin,
            .message = fmt::format("the selector {} of {} matches nothing in any map", quote(setting.selector->text()),
                                   setting.key),
            .remedy = correction ? fmt::format("Did you mean {}?", quote(*correction))
                                 : "Correct it or remove it. `tilec info` lists a map's layers and classes.",
            .severity = correction ? Severity::error : Severity::warning};
}

}  // namespace

void SelectorCheck::search_project(const LoadedMap& loaded, std::span<Search> searches) {
    const SettingsSource& source = workspace_.settings_of(loaded.input.file);
    std::set<Path> seen, folders;
    const auto completes = [&](const Input& input) {
        if (!seen.insert(input.file).second) return false;
        try {
            return search_map(input.file == loaded.input.file ? loaded.map : load(workspace_, input).map, searches,
                              true);
        } catch (const Failure&) {
            return false;  // The fault is reported when that map is checked.
        }
    };
    for (const Input& input : inputs_) {
        if (&workspace_.settings_of(input.file) != &source) continue;
        if (completes(input)) return;
        folders.insert(workspace_.project_folder(input.file));
    }
    for (const Path& folder : folders) {
        try {
            if (std::ranges::any_of(workspace_.search(folder).maps, completes)) return;
        } catch (const UsageError&) {
            continue;  // Bad settings or permissions in a folder that was not asked for must not stop the run.
        }
    }
}

Findings SelectorCheck::check(const LoadedMap& loaded) {
    const std::vector<SettingSelector> selectors = selectors_in(loaded.settings);
    if (selectors.empty() || loaded.level_file) return {};
    const SettingsSource* source = &workspace_.settings_of(loaded.input.file);
    const auto key_of = [&](const SettingSelector& setting) {
        return Key{source, setting.key, setting.selector->text()};
    };

    const std::scoped_lock lock{mutex_};
    std::vector<Search> searches;
    for (const SettingSelector& setting : selectors)
        if (!used_.contains(key_of(setting)) && !unused_.contains(key_of(setting))) searches.push_back({setting});
    if (!searches.empty() && !search_map(loaded.map, searches, false)) search_project(loaded, searches);
    for (const Search& search : searches) {
        if (search.has_match) used_.insert(key_of(search.setting));
        else unused_.emplace(key_of(search.setting), search.correction);
    }

    FindingsLog log{loaded.settings.grades, &loaded.map};
    for (const SettingSelector& setting : selectors)
        if (const auto found = unused_.find(key_of(setting)); found != unused_.end())
            log.add(unused_selector(loaded.map, setting, found->second));
    return log.finish();
}

}  // namespace tilec
