#include "read/library.hpp"

#include "base/text.hpp"
#include "read/project_reader.hpp"
#include "read/resolve.hpp"

#include <fmt/core.h>
#include <stb/stb_image.h>

namespace tilec {
namespace {

std::optional<Path> find_file(const FileRef& source) {
    return source.form == FileRef::Form::url ? std::nullopt : find_ignoring_case(to_path(source.path));
}

Source load_referenced(const FileRef& reference, Code code, std::string_view kind) {
    const auto found = find_file(reference);
    if (!found) {
        const bool is_relative = reference.form == FileRef::Form::relative;
        throw Failure{code,
                      fmt::format("the {} '{}' is not there", kind,
                                  is_relative ? display_path(to_path(reference.path)) : reference.path),
                      "Put the file back, or open the map in Tiled and point it to the file's new place."};
    }
    Source source = Source::load(*found);
    source.require_text();
    if (source.syntax() != Syntax::other) return source;
    source.refuse_conflict_markers();
    throw Failure{Code::syntax_error,
                  fmt::format("the {} is neither XML nor JSON", kind),
                  "Save it again from Tiled.",
                  {source.file, 1}};
}

Image inspect_file(const FileRef& source) {
    Image image{.presence = Image::Presence::missing};
    const auto found = find_file(source);
    std::error_code error;
    if (!found || !std::filesystem::is_regular_file(*found, error)) return image;
    image.found_path = to_text(*found);
    image.presence = image.found_path == source.path ? Image::Presence::found : Image::Presence::other_case;
    int width = 0, height = 0;
    if (stbi_info(image.found_path.c_str(), &width, &height, nullptr) != 0 && width > 0) {
        image.real_width = width;
        image.real_height = std::abs(height);  // A BMP stored from the top down has a negative height.
    }
    return image;
}

}  // namespace

std::shared_ptr<const Project> Library::project_for(const Path& folder) {
    return projects_.get(to_text(folder), [&]() -> std::shared_ptr<const Project> {
        if (const auto file = find_project_in(folder)) return std::make_shared<Project>(read_project(*file));
        std::error_code error;
        const bool is_top = !folder.has_relative_path() || std::filesystem::exists(folder / ".git", error);
        return is_top ? std::make_shared<Project>() : project_for(folder.parent_path());
    });
}

std::shared_ptr<const Tileset> Library::tileset(const FileRef& source, const Project& project) {
    // Class defaults are part of a resolved tileset, so each project has its own.
    return tilesets_.get(source.path + '\n' + join(project.files, "\n"), [&] {
        Source text = load_referenced(source, Code::tileset_missing, "tileset");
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
        Source text = load_referenced(source, Code::template_missing, "template");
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
        stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(image.embedded.data()),
                              static_cast<int>(image.embedded.size()), &image.real_width, &image.real_height, nullptr);
    } else if (!image.source.empty() && image.source.form != FileRef::Form::url) {
        const Image& found = images_.get(image.source.path, [&] { return inspect_file(image.source); });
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
