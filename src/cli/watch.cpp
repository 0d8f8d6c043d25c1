#include "base/noting_disk.hpp"
#include "cli/session.hpp"
#include "report/changes_report.hpp"

#include <thread>

namespace tilec {
namespace {

// Polling needs no platform's API, and a few hundred files take a millisecond.
constexpr std::chrono::milliseconds poll_interval{150};

using Stamps = std::map<std::string, Disk::Stamp>;

void stamp(Stamps& stamps, const Path& path) {
    if (const auto [entry, is_new] = stamps.try_emplace(to_text(path)); is_new)
        entry->second = system_disk().stamp(path);
}

void stamp_settings_above(Stamps& stamps, const Path& path) {
    for (Path folder = path; folder.has_relative_path(); folder = folder.parent_path())
        stamp(stamps, folder / settings_file_name);
}

// The maps and worlds that the paths name now, the settings that could apply to them, and `others`.
Stamps take_stamps(const CommonOptions& common, const std::set<std::string>& others) {
    Stamps stamps;
    for (const std::string& file : others) stamp(stamps, to_path(file));
    for (const std::string& file : {common.config, common.baseline})
        if (!file.empty()) stamp(stamps, to_path(file));
    for (const std::string& path : common.paths) stamp_settings_above(stamps, normal_path(to_path(path)));
    try {
        Configuration configuration{system_disk(), common.config, common.assignments};
        const Inputs inputs = find_inputs(system_disk(), common.paths, configuration);
        for (const Input& file : inputs.unreadable) stamp(stamps, file.file);
        for (const WorldInput& world : inputs.worlds) stamp(stamps, world.input.file);
        for (const Input& map : inputs.maps) {
            stamp(stamps, map.file);
            stamp_settings_above(stamps, map.file.parent_path());
        }
    } catch (const UsageError& error) {
        stamps[error.what()];  // The stamps then change when the fault does.
    }
    return stamps;
}

}  // namespace

int run_or_watch(const CommonOptions& common, const ReportOptions& options,
                 const std::function<int(Session&)>& command) {
    if (!options.watch) {
        Session session{common};
        return command(session);
    }
    // What is wrong on the command line cannot be fixed by saving a file.
    const Configuration trial{system_disk(), common.config, common.assignments};
    std::set<std::string> files;
    std::optional<std::vector<FileReport>> last_reports;
    while (true) {
        // Taken before the run, so that a save during it is not missed.
        Stamps stamps = take_stamps(common, files);
        NotingDisk disk{system_disk()};
        std::optional<Session> session;
        try {
            command(session.emplace(common, disk));
            if (last_reports) print_text(session->remarks, changes_text(*last_reports, session->reports));
            last_reports = std::move(session->reports);
        } catch (const UsageError& error) {
            print_error(error.what());
        }
        if (session) files.merge(session->watched_files);
        // A map that misses its tileset cannot be read, so only the disk knows what it is waiting for.
        std::set<std::string> watched = files;
        for (const Path& path : disk.missing()) {
            watched.insert(to_text(path));
            stamps.try_emplace(to_text(path), Disk::Stamp{});  // The stamp of what is not there.
        }
        for (const std::string& file : files) stamp(stamps, to_path(file));
        print(Stream::err, "watching for changes; Ctrl+C stops\n");
        do std::this_thread::sleep_for(poll_interval);
        while (take_stamps(common, watched) == stamps);
    }
}

}  // namespace tilec
