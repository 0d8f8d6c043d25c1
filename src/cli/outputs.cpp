#include "cli/outputs.hpp"

#include <fmt/core.h>

namespace fs = std::filesystem;

namespace tilec {
namespace {

Path with_extension(const Path& path, std::string_view extension) {
    Path stem = path.stem();
    if (equal_ignoring_case(to_text(stem.extension()), ".level")) stem = stem.stem();
    return path.parent_path() / to_path(to_text(stem) + std::string{extension});
}

// Where the system will end up, once the missing folders are made: links are followed before .. is folded away.
Path real_path(const Path& path) {
    Path real;
    std::error_code error;
    for (const Path& part : fs::absolute(path.empty() ? "." : path)) {
        const Path next = fs::weakly_canonical(real / part, error);
        real = error ? real / part : next;
    }
    return normal_path(real);
}

// Most files share their folder, so each folder is resolved once.
class RealPaths {
public:
    std::string of(const Path& path) {
        std::error_code error;
        if (fs::is_symlink(path, error)) return to_text(real_path(path));
        const auto [entry, is_new] = folders_.try_emplace(to_text(path.parent_path()));
        if (is_new) entry->second = to_text(real_path(path.parent_path()));
        return entry->second + '/' + to_text(path.filename());
    }

private:
    std::map<std::string, std::string> folders_;
};

UsageError overwrites(const Path& output, std::string_view input) {
    return UsageError{
        fmt::format("the output {} would overwrite the input {}; choose another with -o", to_text(output), input)};
}

}  // namespace

bool is_folder_output(const std::string& out, const Inputs& inputs) {
    std::error_code error;
    return !inputs.is_one_file || !to_path(out).has_filename() || fs::is_directory(to_path(out), error);
}

std::vector<Path> plan_outputs(const std::string& out, const Inputs& inputs, std::string_view extension) {
    const bool is_folder = is_folder_output(out, inputs);
    RealPaths real;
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

void refuse_to_overwrite(const Path& output, std::span<const std::string> files) {
    std::error_code error;
    const bool turns_back = std::ranges::count(output, Path{".."}) > 0;
    const Path place = turns_back ? real_path(output) : output;
    if (!fs::exists(place, error)) return;
    for (const std::string& file : files)
        if (fs::equivalent(place, to_path(file), error)) throw overwrites(output, display_path(to_path(file)));
}

}  // namespace tilec
