#include "read/types/project_reader.hpp"

#include "read/json/json_file.hpp"
#include "read/tiled/front_end.hpp"
#include "read/types/classes.hpp"

namespace tilec {
namespace {

// An entry of `propertyTypes`, or of a JSON file of object types.
void add_type(JsonFile& json, Json value, Project& project) {
    ClassType class_type;
    EnumType enum_type;
    bool is_class = false;
    const auto on_field = [&](const Field& field) {
        if (field.name == "name") class_type.name = enum_type.name = field.text;
        else if (field.name == "type") is_class = field.text == "class";
        else if (field.name == "storageType") enum_type.stored_as_int = field.text == "int";
        else if (field.name == "valuesAsFlags") enum_type.flags = field.flag();
    };
    json.members(value, on_field, [&](std::string_view key, Json nested) {
        if (key == "values") {
            json.items(nested, [&](Json item) { enum_type.values.emplace_back(JsonFile::field(key, item).text); });
        } else if (key == "members") {
            class_type.members = json.properties(nested);
        } else if (key == "properties") {
            class_type.members = json.properties(nested);
            class_type.uses = {Use::object, Use::tile};
            is_class = true;
        } else if (key == "useAs") {
            class_type.uses.clear();
            json.items(nested, [&](Json item) {
                if (const auto use = from_name<Use>(JsonFile::field(key, item).text)) class_type.uses.push_back(*use);
            });
        }
    });
    if (is_class) project.classes.push_back(std::move(class_type));
    else project.enums.push_back(std::move(enum_type));
}

// Returns the file of object types that this one names, if any.
FileRef add_types(const Disk& disk, const Path& path, Project& project) {
    Source source = Source::load(disk, path);
    project.files.push_back(source.file);
    source.decode_xml();
    source.require_text();
    if (source.syntax() == Syntax::xml) {
        Project types = read_xml_object_types(std::move(source));
        std::ranges::move(types.classes, std::back_inserter(project.classes));
        std::ranges::move(types.problems, std::back_inserter(project.problems));
        return {};
    }
    JsonFile json{source, JsonFile::Dialect::tiled};
    FileRef named = json.read([&](Json root) {
        FileRef object_types;
        const auto add_all = [&](Json types) { json.items(types, [&](Json item) { add_type(json, item, project); }); };
        if (JsonFile::is(root, JsonType::array)) {
            add_all(root);
            return object_types;
        }
        json.members(root, [&](std::string_view key, Json value) {
            if (key == "propertyTypes") add_all(value);
            else if (key == "objectTypesFile" || key == "propertyTypesFile")
                object_types = FileRef::resolve(JsonFile::field(key, value).text, json.folder());
        });
        return object_types;
    });
    std::ranges::move(json.take_problems(), std::back_inserter(project.problems));
    return named;
}

}  // namespace

Project read_project(const Disk& disk, std::span<const Path> candidates) {
    Project project;
    for (const Path& path : candidates) {
        try {
            const FileRef named = add_types(disk, path, project);
            if (const auto found = named.empty() ? std::nullopt : disk.find_ignoring_case(to_path(named.path)))
                add_types(disk, *found, project);
            complete_classes(project, path.parent_path());
        } catch (Failure& failure) {
            failure.locate({to_text(path), 1});
            failure.finding.code = Code::project_invalid;
            failure.finding.message =
                "the custom types cannot be read, so their defaults would be lost: " + failure.finding.message;
            failure.finding.severity = Severity::error;
            return {.files = project.files, .problems = {failure.finding}};
        }
        if (!project.classes.empty() || !project.enums.empty()) break;
    }
    return project;
}

std::vector<Path> read_project_folders(const Disk& disk, const Path& path) {
    try {
        const Source source = Source::load(disk, path);
        JsonFile json{source};
        return json.read([&](Json root) {
            std::vector<Path> folders;
            json.members(root, [&](std::string_view key, Json value) {
                if (key != "folders") return;
                json.items(value, [&](Json item) {
                    folders.push_back(to_path(FileRef::resolve(JsonFile::field(key, item).text, json.folder()).path));
                });
            });
            return folders;
        });
    } catch (const Failure&) {
        return {};
    }
}

}  // namespace tilec
