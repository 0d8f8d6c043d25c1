#include "project/batch.hpp"

#include "base/parallel.hpp"
#include "project/baselines.hpp"
#include "project/selector_check.hpp"
#include "read/input.hpp"
#include "rules/world_rules.hpp"

#include <utility>

namespace tilec {
namespace {

// Passes each report on as soon as all before it are in.
class OrderedReports {
public:
    OrderedReports(std::size_t count, const Batch& batch) : batch_{batch}, slots_(count) {}

    void add(std::size_t index, std::optional<FileReport> report) {
        const std::scoped_lock lock{mutex_};
        slots_[index] = {std::move(report), true};
        while (next_ < slots_.size() && slots_[next_].is_done) {
            const std::optional<FileReport> ready = std::exchange(slots_[next_++].report, std::nullopt);
            if (!ready) continue;
            ++passed_on_;
            batch_.on_report(*ready);
        }
    }

    std::size_t passed_on() const { return passed_on_; }

private:
    struct Slot {
        std::optional<FileReport> report;
        bool is_done = false;
    };

    const Batch& batch_;
    std::mutex mutex_;
    std::vector<Slot> slots_;
    std::size_t next_ = 0, passed_on_ = 0;
};

FileReport empty_report(const Input& input, const Settings& settings) {
    return {.file = to_text(input.file), .path = input.shown, .is_strict = settings.strict};
}

// For a file that is not a map.
FileReport report_on_file(Workspace& workspace, const Input& input,
                          const std::function<void(FindingsLog&)>& check_file) {
    const Settings settings = workspace.settings_of(input.file).for_map(input.file);
    FindingsLog log{settings.grades, nullptr};
    check_file(log);
    FileReport report = empty_report(input, settings);
    report.baseline = baseline_for(workspace, settings);
    report.add(log.finish());
    report.is_map = false;
    return report;
}

void check_world_file(const Disk& disk, const WorldInput& input, const std::map<std::string, Geometry>& geometries,
                      bool must_have_maps, FindingsLog& log) {
    if (input.failure) log.add(*input.failure);
    if (!input.world) return;
    check_world(disk, *input.world, geometries, log);
    const auto exists = [&](const MapWorld::Entry& entry) {
        return disk.find_ignoring_case(to_path(entry.file)).has_value();
    };
    if (must_have_maps && std::ranges::none_of(input.world->maps, exists))
        log.add({Code::world_empty,
                 {input.world->file, 1},
                 "none of this world's maps is there, so nothing was checked",
                 "Correct the names of its maps, or its patterns."});
}

void check_unreadable_file(const Disk& disk, const Input& input, bool is_all_there_is, FindingsLog& log) {
    try {
        Source::load(disk, input.file).require_text();
    } catch (const Failure& failure) {
        log.add({.code = Code::file_skipped,
                 .where = {to_text(input.file), 1},
                 .message = "this may be a map, but it was not checked: " + failure.finding.message,
                 .remedy = failure.finding.remedy + " If it is not a map, name it in `exclude`.",
                 .severity = is_all_there_is ? Severity::error : Severity::warning});
    }
}

}  // namespace

void record_failure(FileReport& report, int line, const std::function<void()>& work) {
    const auto record = [&](Failure failure) {
        failure.locate({report.file, line});
        failure.finding.severity = Severity::error;
        report.findings.push_back(std::move(failure.finding));
    };
    try {
        work();
    } catch (const Failure& failure) {
        record(failure);
    } catch (const std::bad_alloc&) {
        record({Code::limit_exceeded, "there is not enough memory for this map",
                "Use fewer threads (-j), a smaller smoke.budget, or a smaller map."});
    }
}

std::optional<FileReport> process_map(Workspace& workspace, const Input& input,
                                      const std::function<void(LoadedMap&, FileReport&)>& work) {
    std::optional<LoadedMap> loaded;
    FileReport report = empty_report(input, workspace.settings_of(input.file).general());
    record_failure(report, 1, [&] { loaded = load(workspace, input); });
    if (!loaded) return report;
    if (!input.is_named && is_automapping_rules(loaded->map)) return std::nullopt;
    report.is_strict = loaded->settings.strict;
    if (loaded->script) report.printed = loaded->script->printed;
    record_failure(report, loaded->map.line, [&] { work(*loaded, report); });
    return report;
}

void run_batch(Workspace& workspace, const Inputs& inputs, const Batch& batch) {
    SelectorCheck selectors{workspace, inputs.maps};
    OrderedReports reports{inputs.maps.size(), batch};
    std::mutex mutex;
    std::map<std::string, Geometry> geometries;
    parallel_for(inputs.maps.size(), [&](std::size_t index) {
        const auto work = [&](const LoadedMap& loaded, FileReport& report) {
            if (!inputs.worlds.empty() && !loaded.map.infinite) {
                const std::scoped_lock lock{mutex};
                geometries[report.file] = loaded.map.geometry;
            }
            if (batch.is_check) {
                report.baseline = baseline_for(workspace, loaded.settings);
                report.add(selectors.check(loaded));
            }
            try {
                batch.work(index, loaded, report);
            } catch (const UsageError& error) {
                report.usage_error = error.what();
            }
        };
        const Input& input = inputs.maps[index];
        std::optional<FileReport> report = process_map(workspace, input, work);
        if (report && batch.allows_known_failures && std::ranges::any_of(report->findings, is_fatal)) {
            report->baseline = baseline_for(workspace, workspace.settings_of(input.file).for_map(input.file));
            report->add(std::exchange(report->findings, {}));
        }
        reports.add(index, std::move(report));
    });

    const bool has_no_map = reports.passed_on() == 0;
    if (has_no_map && !inputs.maps.empty()) throw UsageError{"there are no maps to check, only automapping rules"};
    const auto check_other = [&](const Input& input, const std::function<void(FindingsLog&)>& check_file) {
        if (const FileReport report = report_on_file(workspace, input, check_file);
            !report.findings.empty() || !report.known.empty())
            batch.on_report(report);
    };
    // A list of changed files may rightly lead to no map.
    const bool checked_nothing = has_no_map && !inputs.may_be_empty;
    for (const WorldInput& world : inputs.worlds)
        check_other(world.input, [&](FindingsLog& log) {
            check_world_file(workspace.disk, world, geometries, world.input.is_named || checked_nothing, log);
        });
    for (const Input& file : inputs.unreadable)
        check_other(file, [&](FindingsLog& log) { check_unreadable_file(workspace.disk, file, checked_nothing, log); });
}

}  // namespace tilec
