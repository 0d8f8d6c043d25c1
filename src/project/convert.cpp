#include "project/convert.hpp"

#include "project/outputs.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

const Target& choose_target(const Disk& disk, const ConvertOptions& options, const Inputs& inputs) {
    std::string_view name = options.to;
    if (name.empty() && !is_folder_output(disk, options.out, inputs)) {
        const std::string extension = to_lower(to_text(to_path(options.out).extension()));
        name = extension == ".json"  ? "json"
               : extension == ".tmx" ? "tmx"
               : extension == ".tmj" ? "tmj"
               : extension == ".txt" ? "text"
                                     : "";
    }
    return name.empty() ? targets.front() : *std::ranges::find(targets, name, &Target::name);
}

// An option that would do nothing is probably a mistake.
void require_suitable(const ConvertOptions& options, const Target& target) {
    const auto require = [&](bool given, bool suits, std::string_view option) {
        if (given && !suits) throw UsageError{fmt::format("{} does not apply to --to {}", option, target.name)};
    };
    const bool is_level = target.is_level();
    require(options.level.minify, target.name == "json", "--minify");
    require(options.level.drop_editor_layers, is_level, "--drop-editor-layers");
    require(options.level.drop_unused_tiles, is_level, "--drop-unused-tiles");
    require(options.compress == "gzip", target.is_source(), "--compress gzip");
    require(!options.compress.empty() && options.compress != "none", is_level || target.is_source(), "--compress");
    require(!options.encoding.empty(), target.is_source(), "--encoding");
}

// A build tool notices the arrival of a file by the change to the folder that gets it.
std::string nearest_folder(const Disk& disk, const std::string& missing) {
    Path folder = to_path(missing).parent_path();
    while (folder.has_relative_path() && !disk.exists(folder)) folder = folder.parent_path();
    return to_text(folder);
}

}  // namespace

Converter::Converter(Workspace& workspace, const ConvertOptions& options, const Inputs& inputs)
    : workspace_{workspace}, options_{options}, inputs_{inputs}, target_{choose_target(workspace.disk, options,
                                                                                       inputs)},
      rules_(inputs.maps.size()), has_doors_(inputs.maps.size()) {
    require_suitable(options, target_);
    if (!options.is_piped()) outputs_ = plan_outputs(workspace.disk, options.out, inputs, target_.extension);
    else if (!inputs.is_one_file || !options.depfile.empty()) throw UsageError{"-o - takes one map, and no --depfile"};
    if (!options.depfile.empty() &&
        std::ranges::count(outputs_, normal_path(to_path(options.depfile)), normal_path) > 0)
        throw UsageError{"--depfile names the same file as -o"};
}

std::string Converter::encode(const LoadedMap& loaded, const DerivedLevel& derived, const Path& folder) const {
    const auto compression = from_name<Compression>(options_.compress);
    if (const auto* format = std::get_if<ExportFormat>(&target_.format)) {
        ExportOptions options = options_.exported;
        options.compression = compression;
        options.encoding = from_name<Encoding>(options_.encoding);
        options.grid = loaded.settings.grid;
        return export_map(loaded.map, derived, *format, options, folder);
    }
    LevelOptions options = options_.level;
    options.format = std::get<LevelFormat>(target_.format);
    options.compression = compression.value_or(Compression::none);
    return loaded.level_file ? rewrite_level(loaded.level_file->source, options, folder)
                             : write_level(loaded.map, derived.level, options, folder);
}

std::string Converter::convert(std::size_t index, const LoadedMap& loaded, FileReport& report) {
    const DerivedLevel derived = derive(workspace_, loaded);
    // A level file was proved when it was made, and does not store the player that it was proved for.
    if (target_.is_source() || (loaded.level_file && target_.is_level()))
        report.add(check(workspace_, loaded, derived));
    else check_and_prove(workspace_, loaded, derived, Depth::verdict, report);

    const bool is_piped = options_.is_piped();
    const std::vector<std::string> files = files_read(loaded);
    if (!is_piped) refuse_to_overwrite(workspace_.disk, outputs_[index], files);
    if (!options_.depfile.empty()) {
        rules_[index] = {to_text(outputs_[index]), files};
        has_doors_[index] = may_have_doors(loaded) ? 1 : 0;
        if (loaded.script)
            for (const std::string& missing : loaded.script->inputs.missing)
                rules_[index].sources.push_back(nearest_folder(workspace_.disk, missing));
    }
    if (report.has_failed()) return {};

    std::string bytes =
        encode(loaded, derived, (is_piped ? loaded.input.file : normal_path(outputs_[index])).parent_path());
    if (const auto budget = loaded.settings.rules.max_output_bytes; budget && std::ssize(bytes) > *budget)
        add_finding(loaded,
                    {Code::size_budget,
                     {},
                     fmt::format("the output takes {} bytes, but limits.output_bytes is {}", bytes.size(), *budget),
                     "See what takes the room with `tilec info`, or raise the limit."},
                    report);
    if (report.has_failed()) return {};

    report.output_changed = is_piped || workspace_.disk.write(outputs_[index], bytes);
    report.output = is_piped ? "-" : to_text(outputs_[index]);
    report.output_bytes = bytes.size();
    return is_piped ? bytes : std::string{};
}

// Any map of a project may get a door to these. One run makes all the outputs, so one rule can list the maps for all.
void Converter::depend_on_doors() {
    std::set<const ProjectDoors*> projects;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        const Path& map = inputs_.maps[i].file;
        if (has_doors_[i] == 0) continue;
        const ProjectDoors& doors = doors_of_project(workspace_, map);
        if (!projects.insert(&doors).second) continue;
        std::set<std::string> others = doors.files;
        for (const std::string& missing : doors.missing) others.insert(nearest_folder(workspace_.disk, missing));
        for (const std::string& source : rules_[i].sources) others.erase(source);
        rules_[i].sources.insert(rules_[i].sources.end(), others.begin(), others.end());
    }
}

void Converter::write_depfile() {
    if (options_.depfile.empty()) return;
    const Path path = to_path(options_.depfile);
    depend_on_doors();
    std::erase_if(rules_, [](const DependencyRule& rule) { return rule.target.empty(); });
    for (DependencyRule& rule : rules_) {
        refuse_to_overwrite(workspace_.disk, path, rule.sources);
        if (!to_path(rule.target).is_absolute())
            for (std::string& source : rule.sources) source = display_path(to_path(source));
    }
    workspace_.disk.write(path, depfile(workspace_.disk, rules_));
}

}  // namespace tilec
