#include "project/inputs.hpp"

#include "project/targets.hpp"
#include "read/input.hpp"
#include "read/world_reader.hpp"

#include <set>

namespace tilec {
namespace {

Path common_folder(const Path& a, const Path& b) {
    Path common;
    for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end() && *i == *j; ++i, ++j) common /= *i;
    return common;
}

// cave.rows.json beside cave.tmx is tilec's own output. A plain cave.txt may be anyone's.
bool is_export_of_its_neighbour(const Disk& disk, const Path& path) {
    const std::string text = to_text(path);
    return std::ranges::any_of(targets, [&](const Target& target) {
        if (std::ranges::count(target.extension, '.') < 2 || !text.ends_with(target.extension)) return false;
        const std::string stem = text.substr(0, text.size() - target.extension.size());
        return disk.exists(to_path(stem + ".tmx")) || disk.exists(to_path(stem + ".tmj"));
    });
}

class Finder {
public:
    Finder(const Disk& disk, Configuration& configuration, const std::optional<Path>& skipped)
        : disk_{disk}, configuration_{configuration}, skipped_{skipped} {}

    Inputs find(std::span<const std::string> paths) {
        for (const std::string& text : paths) add_named(to_path(text));
        // Links come last, so that a folder goes by its real name if it has one here.
        while (!links_.empty()) {
            const auto [link, uses_exclude] = links_.front();
            links_.erase(links_.begin());
            search(link, uses_exclude);
        }
        for (Input& map : inputs_.maps)
            map.relative = root_->empty() ? map.file.relative_path() : map.file.lexically_relative(*root_);
        inputs_.is_one_file =
            paths.size() == 1 && inputs_.worlds.empty() && inputs_.maps.size() == 1 && inputs_.maps[0].is_named;
        return std::move(inputs_);
    }

private:
    void include_in_root(const Path& folder) { root_ = root_ ? common_folder(*root_, folder) : folder; }

    bool is_excluded(const Path& path, const Path& folder) {
        const SettingsSource& source = configuration_.source_for(folder);
        return source.matches(source.general().exclude, path);
    }

    void add_named(const Path& path) {
        const Input input{normal_path(path), to_text(path)};
        if (disk_.is_folder(input.file)) {
            include_in_root(input.file);
            // An excluded folder is searched if the user names it.
            search({input.file, to_text(path.lexically_normal())}, !is_excluded(input.file, input.file));
            return;
        }
        include_in_root(input.file.parent_path());
        if (!equal_ignoring_case(to_text(path.extension()), ".world")) return add_map(input);
        const WorldInput& added = add_world(input);
        if (!added.world) return;
        for (const MapWorld::Entry& entry : added.world->maps) {
            const auto found = disk_.find_ignoring_case(to_path(entry.file));
            if (!found) continue;
            include_in_root(found->parent_path());
            add_map({*found, path.is_absolute() ? to_text(*found) : display_path(*found)});
        }
    }

    void add_map(Input input) {
        if (seen_.insert(input.file.native()).second) inputs_.maps.push_back(std::move(input));
    }

    const WorldInput& add_world(const Input& input) {
        for (const WorldInput& known : inputs_.worlds)
            if (known.input.file == input.file) return known;
        WorldInput& added = inputs_.worlds.emplace_back(WorldInput{input});
        try {
            added.world = read_world(disk_, input.file);
        } catch (const Failure& failure) {
            added.failure = failure.finding;
        }
        return added;
    }

    void search(const Input& folder, bool uses_exclude) {
        if (!searched_.insert(disk_.real_path(folder.file)).second) return;
        // A folder that cannot be listed may hold maps, so it must not count as empty.
        const std::optional<std::vector<Disk::Entry>> entries = disk_.list(folder.file);
        if (!entries)
            throw UsageError{"cannot search " + folder.shown + ": it cannot be listed; check its permissions"};
        const std::string prefix =
            folder.shown == "." || folder.shown == "./" ? "" : folder.shown + (folder.shown.ends_with('/') ? "" : "/");
        for (const auto& found : *entries) {
            const Path& path = found.path;
            const std::string name = to_text(path.filename());
            if (name.starts_with('.') || path == skipped_ || (uses_exclude && is_excluded(path, folder.file))) continue;
            const Input entry{.file = path, .shown = prefix + name, .is_named = false};
            if (found.kind != Disk::Kind::folder) {
                const FileKind kind = classify(disk_, path);
                if (kind == FileKind::map && !is_export_of_its_neighbour(disk_, path)) add_map(entry);
                if (kind == FileKind::world) add_world(entry);
                if (kind == FileKind::unreadable) inputs_.unreadable.push_back(entry);
            } else if (found.is_link) {
                links_.emplace_back(entry, uses_exclude);
            } else if (!is_passed_over(disk_, path)) {
                search(entry, uses_exclude);
            }
        }
    }

    const Disk& disk_;
    Configuration& configuration_;
    const std::optional<Path>& skipped_;
    Inputs inputs_;
    std::optional<Path> root_;
    std::set<Path::string_type> seen_;
    std::set<Path> searched_;
    std::vector<std::pair<Input, bool>> links_;
};

}  // namespace

bool is_passed_over(const Disk& disk, const Path& folder) {
    const std::string name = to_text(folder.filename());
    return name.starts_with('.') || name == "node_modules" || disk.exists(folder / "CMakeCache.txt");
}

Inputs find_inputs(const Disk& disk, std::span<const std::string> paths, Configuration& configuration,
                   const std::optional<Path>& skipped) {
    return Finder{disk, configuration, skipped}.find(paths);
}

}  // namespace tilec
