#include "base/text.hpp"
#include "rules/owners.hpp"
#include "rules/rules.hpp"

#include <fmt/core.h>
#include <set>

namespace tilec {
namespace {

// A path as the file at `where` writes it.
std::string as_written(const FileRef& file, const Location& where) {
    return '\'' + file.relative_to(to_path(where.file).parent_path()) + '\'';
}

void check_is_relative(const FileRef& file, const Location& where, const Culprit& culprit, FindingsLog& log) {
    if (file.form == FileRef::Form::absolute)
        log.add({Code::path_absolute, where, fmt::format("the path '{}' is absolute", file.path),
                 "Move the file into the project, and choose it again in Tiled."},
                culprit);
}

Finding wrong_case(Code code, const FileRef& file, const std::string& found, const Location& where) {
    return {code, where,
            fmt::format("{} differs in letter case from the file {}", as_written(file, where),
                        as_written({found, file.form}, where)),
            "Rename one to match the other, or it will not be found on Linux."};
}

void check_reference(const FileRef& file, const std::string& found, const Location& where, const Culprit& culprit,
                     FindingsLog& log) {
    check_is_relative(file, where, culprit, log);
    if (found != file.path) log.add(wrong_case(Code::file_case, file, found, where), culprit);
}

void check_image(const Image& image, const std::string& file, const Culprit& culprit, FindingsLog& log) {
    if (image.source.empty()) return;
    const Location where{file, image.line};
    check_is_relative(image.source, where, culprit, log);
    if (image.presence == Image::Presence::other_case)
        log.add(wrong_case(Code::image_missing, image.source, image.found_path, where), culprit);
    if (image.presence == Image::Presence::missing)
        log.add({Code::image_missing, where, fmt::format("the image {} is not there", as_written(image.source, where)),
                 "Put it back, or choose its new place in Tiled."},
                culprit);
    if (image.real_width == 0 || image.width == 0 || image.height == 0) return;
    if (image.real_width == image.width && image.real_height == image.height) return;
    Finding finding{Code::image_size, where,
                    fmt::format("the image {} is {} by {} pixels, but is stated to be {} by {}",
                                as_written(image.source, where), image.real_width, image.real_height, image.width,
                                image.height),
                    "Open the file in Tiled, check that the tiles are still the right ones, and save it."};
    if (image.real_width == image.width && image.real_height > image.height) finding.severity = Severity::note;
    log.add(std::move(finding), culprit);
}

void check_file_properties(const Disk& disk, const Map& map, FindingsLog& log) {
    std::map<std::string, std::optional<Path>> looked_up;
    for_each_owner(map, [&](const Owner& owner) {
        for_each_value(owner.properties, [&](const Property& property) {
            const auto* file = std::get_if<FileRef>(&property.value);
            if (!file || !file->is_local() || property.origin == Origin::from_tile) return;
            const auto [entry, is_new] = looked_up.try_emplace(file->path);
            if (is_new) entry->second = disk.find_ignoring_case(to_path(file->path));
            const Location where = owner.at(property);
            check_reference(*file, entry->second ? to_text(*entry->second) : file->path, where, owner.culprit(), log);
            if (!entry->second)
                log.add({Code::file_missing, where,
                         fmt::format("property {} names {}, which is not there", quote(property.name),
                                     as_written(*file, where)),
                         "Put the file back, or choose another."},
                        owner.culprit());
        });
    });
}

}  // namespace

void check_files(const Disk& disk, const Map& map, FindingsLog& log) {
    const auto add_all = [&](const Findings& problems) {
        for (const Finding& problem : problems) log.add(problem);
    };
    add_all(map.project->problems);
    add_all(map.problems);
    for (const MapTileset& entry : map.tilesets) {
        const Tileset& tileset = *entry.tileset;
        add_all(tileset.problems);
        if (!entry.source.empty()) check_reference(entry.source, tileset.file, map.at(entry.line), {}, log);
        check_image(tileset.image, tileset.file, {nullptr, &tileset.properties}, log);
        for (const Tile& tile : tileset.tiles)
            check_image(tile.image, tileset.file, {nullptr, &tileset.properties}, log);
    }
    std::set<const Template*> templates;
    for_each_layer(map.layers, [&](const Layer& layer) {
        check_image(layer.image, map.file, &layer, log);
        for (const Object& object : layer.objects)
            if (const Template* base = object.from_template.get(); base && templates.insert(base).second) {
                add_all(base->problems);
                check_reference(base->source, base->file, map.at(object.line), {&layer, object}, log);
            }
    });
    check_file_properties(disk, map, log);
}

}  // namespace tilec
