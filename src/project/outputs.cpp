#include "project/outputs.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

Path with_extension(const Path& path, std::string_view extension) {
    Path stem = path.stem();
    if (equal_ignoring_case(to_text(stem.extension()), ".level")) stem = stem.stem();
    return path.parent_path() / to_path(to_text(stem) + std::string{extension});
}

// Most files share their folder, so each folder is resolved once.
class RealPaths {
public:
    explicit RealPaths(const Disk& disk) : disk_{disk} {}

    std::string of(const Path& path) {
        if (disk_.status(path).is_link) return to_text(disk_.real_path(path));
        const auto [entry, is_new] = folders_.try_emplace(to_text(path.parent_path()));
        if (is_new) entry->second = to_text(disk_.real_path(path.parent_path()));
        return entry->second + '/' + to_text(path.filename());
    }

private:
    const Disk& disk_;
    std::map<std::string, std::string> folders_;
};

UsageError overwrites(const Path& output, std::string_view input) {
    return UsageError{
        fmt::format("the output {} would overwrite the input {}; choose another with -o", to_text(output), input)};
}

}  // namespace

bool is_folder_output(const Disk& disk, const std::string& out, const Inputs& inputs) {
    return !inputs.is_one_file || !to_path(out).has_filename() || disk.is_folder(to_path(out));
}

std::vector<Path> plan_outputs(const Disk& disk, const std::string& out, const Inputs& inputs,
                               std::string_view extension) {
    const bool is_folder = is_folder_output(disk, out, inputs);
    RealPaths real{disk};
    std::map<std::string, const Input*> read, written;
    for (const Input& map : inputs.maps) read[real.of(map.file)] = &map;
    for (const WorldInput& world : inputs.worlds) read[real.of(world.input.file)] = &world.input;

    std::vector<Path> outputs;
    for (const Input& map : inputs.maps) {
        const Path& output =
            outputs.emplace_back(is_folder ? to_path(out) / with_extension(map.relative, extension) : to_path(out));
        const std::string place = real.of(output);
        if (const auto input = read.find(place); input != read.end()) throw overwrites(output, input->second->shown);
        // On Windows and macOS, names that differ only in letter case are one file.
        if (const auto [other, is_new] = written.try_emplace(to_lower(place), &map); !is_new)
            throw UsageError{fmt::format("{} and {} would both be written to {}; rename one, or name it in `exclude`",
                                         other->second->shown, map.shown, to_text(output))};
    }
    return outputs;
}

void refuse_to_overwrite(const Disk& disk, const Path& output, std::span<const std::string> files) {
    const bool has_dots = std::ranges::count(output, Path{".."}) > 0;
    const Path place = has_dots ? disk.real_path(output) : output;
    if (!disk.exists(place)) return;
    for (const std::string& file : files)
        if (disk.is_same_file(place, to_path(file))) throw overwrites(output, display_path(to_path(file)));
}

}  // namespace tilec
