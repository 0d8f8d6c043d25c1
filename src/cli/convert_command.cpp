#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/targets.hpp"
#include "report/depfile.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct ConvertOptions {
    CommonOptions common;
    ReportOptions report;
    std::string out, to, compress, encoding, depfile;
    LevelOptions level;
    ExportOptions exported;
};

const Target& choose_target(const ConvertOptions& options, const Inputs& inputs) {
    std::string_view name = options.to;
    if (name.empty() && !is_folder_output(options.out, inputs)) {
        const std::string extension = to_lower(to_text(to_path(options.out).extension()));
        name = extension == ".json"  ? "json"
               : extension == ".tmx" ? "tmx"
               : extension == ".tmj" ? "tmj"
               : extension == ".txt" ? "text"
                                     : "";
    }
    return name.empty() ? targets.front() : *std::ranges::find(targets, name, &Target::name);
}

// An option that would do nothing is a mistake worth hearing about.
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

class Converter {
public:
    Converter(const ConvertOptions& options, const Inputs& inputs)
        : options_{options}, inputs_{inputs}, target_{choose_target(options, inputs)}, rules_(inputs.maps.size()) {
        require_suitable(options, target_);
        if (!is_piped()) outputs_ = plan_outputs(options.out, inputs, target_.extension);
        else if (!inputs.is_one_file || !options.depfile.empty())
            throw UsageError{"-o - takes one map, and no --depfile"};
        if (!options.depfile.empty() &&
            std::ranges::count(outputs_, normal_path(to_path(options.depfile)), normal_path) > 0)
            throw UsageError{"--depfile names the same file as -o"};
    }

    Batch::Result run(Workspace& workspace) {
        const Batch batch{.stage = target_.is_source() ? Stage::rules : Stage::smoke,
                          .level_files = target_.is_level() ? LevelFiles::trust : LevelFiles::play,
                          .stream = is_piped() ? Stream::err : Stream::out,
                          .finish = [this](std::size_t index, Examination& examination) { write(index, examination); }};
        Batch::Result result = batch.run(workspace, inputs_, options_.report);
        // A map that cannot be read names none of its tilesets, and Make would take its old output for up to date.
        if (!options_.depfile.empty() && result.status == exit_ok) write_depfile(workspace);
        return result;
    }

private:
    bool is_piped() const { return options_.out == "-"; }

    std::string encode(const Examination& examination, const Path& folder) const {
        const auto compression = from_name<Compression>(options_.compress);
        if (const auto* format = std::get_if<ExportFormat>(&target_.format)) {
            ExportOptions options = options_.exported;
            options.compression = compression;
            options.encoding = from_name<Encoding>(options_.encoding);
            options.grid = examination.settings.grid;
            return export_map(*examination.map, *examination.level, *format, options, folder);
        }
        LevelOptions options = options_.level;
        options.format = std::get<LevelFormat>(target_.format);
        options.compression = compression.value_or(Compression::none);
        if (examination.is_level_file)
            return rewrite_level(Source::load(to_path(examination.report.file)), options, folder);
        return write_level(*examination.map, *examination.level, options, folder);
    }

    void write(std::size_t index, Examination& examination) {
        const std::vector<std::string> files = examination.files_read();
        if (!is_piped()) refuse_to_overwrite(outputs_[index], files);
        if (!options_.depfile.empty()) rules_[index] = {to_text(outputs_[index]), files};
        if (examination.report.has_failed()) return;

        const std::string bytes =
            encode(examination, (is_piped() ? inputs_.maps[index].file : normal_path(outputs_[index])).parent_path());
        if (const auto budget = examination.settings.rules.max_output_bytes; budget && std::ssize(bytes) > *budget)
            examination.add(
                {Code::size_budget,
                 {},
                 fmt::format("the output takes {} bytes, but limits.output_bytes is {}", bytes.size(), *budget),
                 "See what takes the room with `tilec info`, or raise the limit."});
        if (examination.report.has_failed()) return;

        if (is_piped()) print(Stream::out, bytes);
        FileReport& report = examination.report;
        report.output_changed = is_piped() || write_file(outputs_[index], bytes);
        report.output = is_piped() ? "-" : to_text(outputs_[index]);
        report.output_bytes = bytes.size();
    }

    // Any map of a project may get a door to these. One run makes all the outputs, so one of them can stand for all.
    void depend_on_doors(Workspace& workspace) {
        std::set<const DoorIndex*> projects;
        for (std::size_t i = 0; i < rules_.size(); ++i) {
            const Path& map = inputs_.maps[i].file;
            if (rules_[i].target.empty() || workspace.source_for(map).for_map(map).doors.select.empty()) continue;
            const DoorIndex& doors = workspace.doors_for(map);
            if (!projects.insert(&doors).second) continue;
            for (const auto& [file, entry] : doors.entries())
                if (file != to_text(map)) rules_[i].sources.push_back(file);
        }
    }

    void write_depfile(Workspace& workspace) {
        const Path path = to_path(options_.depfile);
        depend_on_doors(workspace);
        std::erase_if(rules_, [](const DependencyRule& rule) { return rule.target.empty(); });
        for (DependencyRule& rule : rules_) {
            refuse_to_overwrite(path, rule.sources);
            if (!to_path(rule.target).is_absolute())
                for (std::string& source : rule.sources) source = display_path(to_path(source));
        }
        write_file(path, depfile(rules_));
    }

    const ConvertOptions& options_;
    const Inputs& inputs_;
    const Target& target_;
    std::vector<Path> outputs_;
    std::vector<DependencyRule> rules_;
};

}  // namespace

Action declare_convert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertOptions>();
    std::array<std::string_view, targets.size()> names;
    std::ranges::transform(targets, names.begin(), &Target::name);
    arguments.option("-o,--output", "OUT", options->out, "A file, a folder, or - for standard output", true);
    arguments.choice("--to", options->to, names, "The format (default: by OUT's extension, else rle)");
    arguments.maps(options->common);
    arguments.reporting(options->report);
    arguments.option("--depfile", "FILE", options->depfile, "Write what each output depends on, for Make or Ninja");
    arguments.choice("--compress,--compression", options->compress, names_of<Compression>,
                     "Of a level file, or of the layers in tmx and tmj");
    arguments.flag("--minify", options->level.minify, "json: write it on one line");
    arguments.flag("--drop-editor-layers", options->level.drop_editor_layers,
                   "rle, json: leave out hidden and editor_only layers");
    arguments.flag("--drop-unused-tiles", options->level.drop_unused_tiles,
                   "rle, json: leave out the data of tiles that are not used");
    arguments.choice("--encoding", options->encoding, names_of<Encoding>, "tmx, tmj: the encoding of tile layers");
    arguments.flag("--embed-tilesets", options->exported.embed_tilesets, "tmx, tmj: put the tilesets into the map");
    arguments.flag("--detach-templates", options->exported.detach_templates, "tmx, tmj: make instances plain objects");
    arguments.flag("--resolve-properties", options->exported.resolve_properties,
                   "tmx, tmj: also write what classes, tiles and templates hand down");
    arguments.flag("--allow-loss", options->exported.allow_loss,
                   "Drop what the format cannot hold, instead of refusing");
    return [options] {
        if (options->out.empty()) throw UsageError{"-o is empty; name a file or a folder"};
        return run_or_watch(options->common, options->report, [&](Workspace& workspace) {
            const Inputs inputs = workspace.find(options->common.paths, normal_path(to_path(options->out)));
            return Converter{*options, inputs}.run(workspace);
        });
    };
}

}  // namespace tilec
