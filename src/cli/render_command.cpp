#include "base/limits.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/annotate.hpp"
#include "cli/batch.hpp"
#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "picture/artwork.hpp"
#include "picture/image_codec.hpp"
#include "picture/page.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

struct RenderOptions {
    CommonOptions common;
    ReportOptions report;
    std::string out, scale, crop;
    std::vector<std::string> hidden_layers;
    bool plain = false;
};

bool has_extension(const std::string& path, std::string_view extension) {
    return equal_ignoring_case(to_text(to_path(path).extension()), extension);
}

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

void print_note(std::string_view text) {
    print(Stream::err, "tilec: note: " + printable(text) + '\n');
}

class Renderer {
public:
    Renderer(const RenderOptions& options, const Inputs& inputs)
        : options_{options}, inputs_{inputs}, picture_{.hidden_layers = options.hidden_layers},
          notices_(inputs.maps.size()), unmatched_names_{options.hidden_layers} {
        if (!options.scale.empty()) picture_.scale = parse_scale(options.scale);
        if (!options.crop.empty()) picture_.crop = parse_crop(options.crop);
        if (has_extension(options.out, ".html") || has_extension(options.out, ".htm")) {
            if (picture_.scale) throw UsageError{"--scale does not apply to a page, which zooms by itself"};
            page_.emplace(inputs.maps.size());
            return;
        }
        if (has_extension(options.out, ".png") && !inputs.is_one_file)
            throw UsageError{"one PNG cannot hold several maps; give -o a folder or an .html file"};
        if (!is_folder_output(options.out, inputs) && !has_extension(options.out, ".png"))
            throw UsageError{"-o must name a .png file, an .html file or a folder"};
        outputs_ = plan_outputs(options.out, inputs, ".png");
    }

    Batch::Result run(Workspace& workspace) {
        protect_images(workspace);
        const Batch batch{
            .stage = options_.plain ? Stage::map : Stage::picture,
            .finish = [this](std::size_t index, Examination& examination) { render(index, examination); }};
        Batch::Result result = batch.run(workspace, inputs_, options_.report);
        for (std::size_t i = 0; i < notices_.size(); ++i)
            for (const std::string& notice : notices_[i]) print_note(inputs_.maps[i].shown + ": " + notice);
        for (const std::string& name : unmatched_names_) print_note("no layer is named " + quote(name));
        if (page_ && result.status != exit_usage) {
            write_file(to_path(options_.out), page_->html());
            if (!options_.report.quiet) print_note("wrote " + options_.out);
        }
        return result;
    }

private:
    // The picture of one map could take the place of another map's tileset.
    void protect_images(Workspace& workspace) const {
        const auto exists = [](const Path& path) {
            std::error_code error;
            return std::filesystem::exists(path, error);
        };
        if (outputs_.size() < 2 || std::ranges::none_of(outputs_, exists)) return;
        std::mutex mutex;
        std::set<std::string> images;
        parallel_for(inputs_.maps.size(), [&](std::size_t index) {
            const std::vector<std::string> files = Examination{workspace, inputs_.maps[index], Stage::map}.files_read();
            const std::scoped_lock lock{mutex};
            for (const std::string& file : files)
                if (has_extension(file, ".png")) images.insert(file);
        });
        const std::vector<std::string> all{images.begin(), images.end()};
        for (const Path& output : outputs_) refuse_to_overwrite(output, all);
    }

    void check_options_against(const Map& map, const std::string& shown) {
        const CellRect area = map.area();
        if (picture_.crop && picture_.crop->intersected(area).empty())
            throw UsageError{fmt::format("--crop is outside {}, which has columns {} to {} and rows {} to {}", shown,
                                         area.x, area.right() - 1, area.y, area.bottom() - 1)};
        const std::vector<PlacedLayer> layers = flatten(map.layers);
        const std::scoped_lock lock{mutex_};
        std::erase_if(unmatched_names_, [&](const std::string& name) {
            return std::ranges::any_of(layers, [&](const PlacedLayer& layer) { return is_named(layer, name); });
        });
    }

    void render(std::size_t index, Examination& examination) {
        FileReport& report = examination.report;
        refuse_to_overwrite(page_ ? to_path(options_.out) : outputs_[index], examination.files_read());
        const Annotations annotations = annotate(examination);
        if (!examination.map) {
            if (page_) page_->set(index, annotations);
            return;
        }
        const Map& map = *examination.map;
        check_options_against(map, report.path);
        const Level unknown{.mode = Mode::scenery};
        const Level& level = examination.level ? *examination.level : unknown;
        if (page_) {
            notices_[index] = page_->set(index, map, level, annotations, picture_);
            return;
        }
        Picture picture =
            options_.plain ? draw_plain(map, picture_) : draw_annotated(map, level, annotations, picture_);
        notices_[index] = std::move(picture.notices);
        const std::string png = encode_png(std::move(picture.bitmap));
        report.output_changed = write_file(outputs_[index], png);
        report.output = to_text(outputs_[index]);
        report.output_bytes = png.size();
    }

    const RenderOptions& options_;
    const Inputs& inputs_;
    PictureOptions picture_;
    std::optional<Page> page_;
    std::vector<Path> outputs_;  // Unless there is a page.
    std::vector<std::vector<std::string>> notices_;
    std::mutex mutex_;
    std::vector<std::string> unmatched_names_;
};

}  // namespace

Action declare_render(Arguments& arguments) {
    const auto options = std::make_shared<RenderOptions>();
    arguments.option("-o,--output", "OUT", options->out,
                     "A .png file, an .html file, or a folder for a PNG of each map", true);
    arguments.flag("--plain", options->plain, "Draw the map alone, and check nothing");
    arguments.option("--scale", "FACTOR", options->scale, "Pixels of the PNG for each pixel of the map");
    arguments.option("--crop", "COLUMN,ROW,WIDTH,HEIGHT", options->crop, "Draw only these cells");
    arguments.option("--hide-layer", "NAME", options->hidden_layers, "Leave out a layer or group; may be repeated");
    arguments.maps(options->common);
    arguments.reporting(options->report);
    return [options] {
        if (options->out.empty()) throw UsageError{"-o is empty; name a file or a folder"};
        return run_or_watch(options->common, options->report, [&](Workspace& workspace) {
            const Inputs inputs = workspace.find(options->common.paths);
            return Renderer{*options, inputs}.run(workspace);
        });
    };
}

}  // namespace tilec
