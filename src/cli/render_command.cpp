#include "base/limits.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "project/render.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct RenderArguments : RenderOptions {
    CommonOptions common;
    ReportOptions report;
    std::string scale, crop;
};

double parse_scale(const std::string& text) {
    const double scale = parse_real(text).value_or(0);
    if (scale < 1e-6 || scale > 1000)
        throw UsageError{fmt::format("--scale takes a number from 0.000001 to 1000, not {}", quote(text))};
    return scale;
}

CellRect parse_crop(const std::string& text) {
    const UsageError wrong{
        fmt::format("--crop takes COLUMN,ROW,WIDTH,HEIGHT in cells, such as 10,0,20,15, not {}", quote(text))};
    std::vector<int> numbers;
    for (const std::string_view part : split(text, ',')) {
        const std::optional<std::int64_t> number = parse_integer(trim(part));
        if (!number || *number < -2 * limits::cell_index || *number > 2 * limits::cell_index) throw UsageError{wrong};
        numbers.push_back(static_cast<int>(*number));
    }
    if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) throw UsageError{wrong};
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

int run_render(const RenderArguments& options, Session& session) {
    const Inputs inputs = session.workspace.find(options.common.paths);
    Renderer renderer{session.workspace, options, inputs};
    const Batch batch{std::bind_front(&Renderer::render, &renderer), std::bind_front(&Renderer::note_report, &renderer),
                      !options.plain};
    const int status = session.report_batch(inputs, batch, options.report);
    for (const std::string& notice : renderer.notices()) print_note(notice);
    if (status != exit_usage && renderer.write_page() && !options.report.quiet) print_note("wrote " + options.out);
    return status;
}

}  // namespace

Action declare_render(Arguments& arguments) {
    const auto options = std::make_shared<RenderArguments>();
    arguments.option("-o,--output", "OUT", options->out,
                     "A .png file, an .html file, or a folder for a PNG of each map", true);
    arguments.flag("--plain", options->plain, "Draw the map alone, and check nothing");
    arguments.option("--scale", "FACTOR", options->scale, "Pixels of the PNG for each pixel of the map");
    arguments.option("--crop", "COLUMN,ROW,WIDTH,HEIGHT", options->crop, "Draw only these cells");
    arguments.option("--hide-layer", "NAME", options->picture.hidden_layers,
                     "Leave out a layer or group; may be repeated");
    arguments.maps(options->common);
    arguments.reporting(options->report);
    return [options] {
        if (options->out.empty()) throw UsageError{"-o is empty; name a file or a folder"};
        if (!options->scale.empty()) options->picture.scale = parse_scale(options->scale);
        if (!options->crop.empty()) options->picture.crop = parse_crop(options->crop);
        return run_or_watch(options->common, options->report,
                            [&](Session& session) { return run_render(*options, session); });
    };
}

}  // namespace tilec
