#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/convert.hpp"

namespace tilec {
namespace {

struct ConvertArguments : ConvertOptions {
    CommonOptions common;
    ReportOptions report;
};

int run_convert(const ConvertArguments& options, Session& session) {
    const Inputs inputs = session.workspace.find(options.common.paths, normal_path(to_path(options.out)));
    Converter converter{session.workspace, options, inputs};
    const Batch batch{[&](std::size_t index, const LoadedMap& loaded, FileReport& report) {
        print(Stream::out, converter.convert(index, loaded, report));
    }};
    const int status =
        session.report_batch(inputs, batch, options.report, options.is_piped() ? Stream::err : Stream::out);
    if (status == exit_ok) converter.write_depfile();
    return status;
}

}  // namespace

Action declare_convert(Arguments& arguments) {
    const auto options = std::make_shared<ConvertArguments>();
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
                   "tmx, tmj: also write what classes, tiles and templates provide");
    arguments.flag("--allow-loss", options->exported.allow_loss,
                   "Drop what the format cannot hold, instead of refusing");
    return [options] {
        if (options->out.empty()) throw UsageError{"-o is empty; name a file or a folder"};
        return run_or_watch(options->common, options->report,
                            [&](Session& session) { return run_convert(*options, session); });
    };
}

}  // namespace tilec
