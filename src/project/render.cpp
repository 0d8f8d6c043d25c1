#include "project/render.hpp"

#include "base/parallel.hpp"
#include "picture/artwork.hpp"
#include "picture/image_codec.hpp"
#include "project/annotate.hpp"
#include "project/batch.hpp"
#include "project/outputs.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

bool has_extension(const std::string& path, std::string_view extension) {
    return equal_ignoring_case(to_text(to_path(path).extension()), extension);
}

}  // namespace

Renderer::Renderer(Workspace& workspace, const RenderOptions& options, const Inputs& inputs)
    : workspace_{workspace}, options_{options}, inputs_{inputs},
      notices_(inputs.maps.size()), unmatched_names_{options.picture.hidden_layers} {
    if (has_extension(options.out, ".html") || has_extension(options.out, ".htm")) {
        if (options.picture.scale) throw UsageError{"--scale does not apply to a page, which zooms by itself"};
        page_.emplace(workspace.disk, inputs.maps.size());
        for (std::size_t i = 0; i < inputs.maps.size(); ++i) {
            const auto entry = not_loaded_.emplace(to_text(inputs.maps[i].file), i).first;
            refuse_to_overwrite(workspace.disk, to_path(options.out), {&entry->first, 1});
        }
        return;
    }
    if (has_extension(options.out, ".png") && !inputs.is_one_file)
        throw UsageError{"one PNG cannot hold several maps; give -o a folder or an .html file"};
    if (!is_folder_output(workspace.disk, options.out, inputs) && !has_extension(options.out, ".png"))
        throw UsageError{"-o must name a .png file, an .html file or a folder"};
    outputs_ = plan_outputs(workspace.disk, options.out, inputs, ".png");
    protect_inputs();
}

// The picture of one map could replace the image of another map's tileset.
void Renderer::protect_inputs() const {
    const auto exists = [&](const Path& path) { return workspace_.disk.exists(path); };
    if (outputs_.size() < 2 || std::ranges::none_of(outputs_, exists)) return;
    std::mutex mutex;
    std::set<std::string> images;
    parallel_for(inputs_.maps.size(), [&](std::size_t index) {
        process_map(workspace_, inputs_.maps[index], [&](const LoadedMap& loaded, FileReport&) {
            const std::scoped_lock lock{mutex};
            for (const std::string& file : files_read(loaded))
                if (has_extension(file, ".png")) images.insert(file);
        });
    });
    const std::vector<std::string> all{images.begin(), images.end()};
    for (const Path& output : outputs_) refuse_to_overwrite(workspace_.disk, output, all);
}

void Renderer::check_options_against(const Map& map, const std::string& shown) {
    const std::scoped_lock lock{mutex_};
    not_loaded_.erase(map.file);
    const CellRect area = map.area();
    if (options_.picture.crop && options_.picture.crop->intersected(area).empty())
        throw UsageError{fmt::format("--crop is outside {}, which has columns {} to {} and rows {} to {}", shown,
                                     area.x, area.right() - 1, area.y, area.bottom() - 1)};
    const std::vector<PlacedLayer> layers = flatten(map.layers);
    std::erase_if(unmatched_names_, [&](const std::string& name) {
        return std::ranges::any_of(layers, [&](const PlacedLayer& layer) { return is_named(layer, name); });
    });
}

void Renderer::render(std::size_t index, const LoadedMap& loaded, FileReport& report) {
    const Map& map = loaded.map;
    // A map that is past a limit of the checks is still drawn.
    DerivedLevel derived{{.geometry = map.geometry, .mode = Mode::scenery}};
    std::optional<Playable> playable;
    record_failure(report, map.line, [&] {
        if (options_.plain) return;
        derived = derive(workspace_, loaded);
        playable = check_and_prove(workspace_, loaded, derived, Depth::picture, report);
    });
    refuse_to_overwrite(workspace_.disk, page_ ? to_path(options_.out) : outputs_[index], files_read(loaded));
    check_options_against(map, report.path);
    const Level& level = derived.level;
    const Annotations annotations = annotate(report, loaded, derived, playable);
    if (page_) {
        notices_[index] = page_->set(index, map, level, annotations, options_.picture);
        return;
    }
    Picture picture = options_.plain ? draw_plain(workspace_.disk, map, options_.picture)
                                     : draw_annotated(workspace_.disk, map, level, annotations, options_.picture);
    notices_[index] = std::move(picture.notices);
    const std::string png = encode_png(std::move(picture.bitmap));
    report.output_changed = workspace_.disk.write(outputs_[index], png);
    report.output = to_text(outputs_[index]);
    report.output_bytes = png.size();
}

void Renderer::note_report(const FileReport& report) {
    const std::scoped_lock lock{mutex_};
    if (const auto found = not_loaded_.find(report.file); page_ && found != not_loaded_.end())
        page_->set(found->second, annotate(report));
}

std::vector<std::string> Renderer::notices() const {
    std::vector<std::string> all;
    for (std::size_t i = 0; i < notices_.size(); ++i)
        for (const std::string& notice : notices_[i]) all.push_back(inputs_.maps[i].shown + ": " + notice);
    for (const std::string& name : unmatched_names_) all.push_back("no layer is named " + quote(name));
    return all;
}

bool Renderer::write_page() {
    if (page_) workspace_.disk.write(to_path(options_.out), page_->html());
    return page_.has_value();
}

}  // namespace tilec
