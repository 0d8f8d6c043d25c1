#include "read/library.hpp"

#include "base/image_codec.hpp"
#include "base/text.hpp"
#include "read/tiled/resolve.hpp"
#include "read/types/project_reader.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

std::optional<Path> find_file(const Disk& disk, const FileRef& source) {
    return source.form == FileRef::Form::url ? std::nullopt : disk.find_ignoring_case(to_path(source.path));
}

Source load_referenced(const Disk& disk, const FileRef& reference, Code code, std::string_view kind) {
    const auto found = find_file(disk, reference);
    if (!found) {
        const bool is_relative = reference.form == FileRef::Form::relative;
        throw Failure{code,
                      fmt::format("the {} '{}' is not there", kind,
                                  is_relative ? display_path(to_path(reference.path)) : reference.path),
                      "Put the file back, or open the map in Tiled and point it to the file's new place."};
    }
    Source source = Source::load(disk, *found);
    source.decode_xml();
    source.require_text();
    if (source.syntax() != Syntax::other) return source;
    source.refuse_conflict_markers();
    throw Failure{Code::syntax_error,
                  fmt::format("the {} is neither XML nor JSON", kind),
                  "Save it again from Tiled.",
                  {source.file, 1}};
}

// Automapping rules use this tileset, which is built into Tiled.
std::shared_ptr<const Tileset> automapping_tileset(const FileRef& source) {
    constexpr auto match_types = spellings("Negate", "Ignore", "NonEmpty", "Empty", "Other");
    constexpr int size = 32, count = match_types.size();
    Tileset tileset{.file = source.path,
                    .line = 1,
                    .name = "AutoMap Rules",
                    .tile_width = size,
                    .tile_height = size,
                    .columns = count,
                    .tile_count = count,
                    .render_at_grid_size = true,
                    .preserve_aspect = true,
                    .image = {{":/automap-tiles.svg", FileRef::Form::url}, count * size, size}};
    tileset.tiles.resize(count);
    for (std::uint32_t id = 0; id < match_types.size(); ++id) {
        tileset.tiles[id].id = id;
        tileset.tiles[id].properties.push_back({"MatchType", std::string{match_types[id]}});
    }
    tileset.index_tiles();
    return std::make_shared<const Tileset>(std::move(tileset));
}

Image inspect_file(const Disk& disk, const FileRef& source) {
    Image image{.presence = Image::Presence::missing};
    const auto found = find_file(disk, source);
    if (!found || !disk.is_file(*found)) return image;
    image.found_path = to_text(*found);
    image.presence = image.found_path == source.path ? Image::Presence::found : Image::Presence::other_case;
    const ImageSize size = measure_image_file(disk, *found);
    image.real_width = size.width;
    image.real_height = size.height;
    return image;
}

}  // namespace

std::shared_ptr<const Project> Library::project_for(const Path& folder, const Path& types_file) {
    const std::vector<Path> candidates =
        types_file.empty() ? candidates_.get(to_text(folder), [&] { return finder_.candidates_for(folder); })
                           : std::vector{types_file};
    std::string key;
    for (const Path& path : candidates) key += to_text(path) + '\n';
    return projects_.get(key, [&] { return std::make_shared<const Project>(read_project(disk_, candidates)); });
}

std::shared_ptr<const Tileset> Library::tileset(const FileRef& source, const Project& project) {
    // Class defaults are part of a resolved tileset, so each project has its own.
    return tilesets_.get(source.path + '\n' + join(project.files, "\n"), [&] {
        if (source.path == ":/automap-tiles.tsx" || source.path == "qrc:/automap-tiles.tsx")
            return automapping_tileset(source);
        Source text = load_referenced(disk_, source, Code::tileset_missing, "tileset");
        return resolve(text.syntax() == Syntax::xml ? read_xml_tileset(std::move(text), links(project))
                                                    : read_json_tileset(text, links(project)),
                       project, *this);
    });
}

std::shared_ptr<const Template> Library::object_template(const FileRef& source) {
    return templates_.get(source.path, [&] {
        const Links none{.find_template = [](const FileRef&) -> std::shared_ptr<const Template> {
            throw Failure{Code::map_invalid, "a template refers to a template, which Tiled does not allow",
                          "Remove the `template` field from the template's object."};
        }};
        Source text = load_referenced(disk_, source, Code::template_missing, "template");
        std::string file = text.file;
        Template result =
            text.syntax() == Syntax::xml ? read_xml_template(std::move(text), none) : read_json_template(text, none);
        if (result.object.line == 0)
            throw Failure{Code::map_invalid, "the template has no object", "Save it again from Tiled.", {file, 1}};
        result.source = source;
        result.file = std::move(file);
        return std::make_shared<const Template>(std::move(result));
    });
}

void Library::inspect(Image& image) {
    if (!image.embedded.empty()) {
        const ImageSize size = measure_image(image.embedded, image.format);
        image.real_width = size.width;
        image.real_height = size.height;
    } else if (image.source.is_local()) {
        const Image& found = images_.get(image.source.path, [&] { return inspect_file(disk_, image.source); });
        image.presence = found.presence;
        image.found_path = found.found_path;
        image.real_width = found.real_width;
        image.real_height = found.real_height;
    }
}

Links Library::links(const Project& project) {
    return {
        .find_template = [this](const FileRef& source) { return object_template(source); },
        .resolve_embedded = [this, &project](Tileset tileset) { return resolve(std::move(tileset), project, *this); }};
}

}  // namespace tilec
