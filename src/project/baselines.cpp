#include "project/baselines.hpp"

#include "read/source.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

Baseline read_baseline(const Disk& disk, const Path& file) {
    try {
        const Source source = Source::load(disk, file);
        source.refuse_conflict_markers();
        return trim(source.text()).empty() ? Baseline{} : Baseline::from_json(source.text(), file);
    } catch (const Failure& failure) {
        throw UsageError{fmt::format("{}:{}: {}. {}", display_path(file), failure.finding.where.line, failure.what(),
                                     failure.finding.remedy)};
    }
}

}  // namespace

const Baseline* baseline_for(Workspace& workspace, const Settings& settings) {
    const Path& file = settings.baseline;
    if (file.empty() || workspace.ignores_baselines) return nullptr;
    return &workspace.baselines.get(to_text(file), [&] {
        if (!workspace.disk.exists(file))
            throw UsageError{fmt::format(
                "the baseline {0} is not there; `tilec check PATH --write-baseline {0}` makes it", display_path(file))};
        return read_baseline(workspace.disk, file);
    });
}

BaselineWriter::BaselineWriter(Disk& disk, Path file)
    : disk_{disk}, file_{std::move(file)}, old_{disk.exists(file_) ? read_baseline(disk, file_) : Baseline{}} {}

void BaselineWriter::add_map(const LoadedMap& loaded) {
    const std::scoped_lock lock{mutex_};
    for (std::string& file : files_read(loaded)) checked_files_.insert(std::move(file));
}

void BaselineWriter::add_report(const FileReport& report) {
    const std::scoped_lock lock{mutex_};
    checked_files_.insert(report.file);
    reports_.push_back({report.file, report.path, report.findings});
}

std::optional<std::size_t> BaselineWriter::write() {
    for (const FileReport& report : reports_)
        if (std::ranges::count(report.findings, Code::script_error, &Finding::code) > 0) return std::nullopt;
    Baseline baseline{reports_};
    for (const auto& [file, entries] : old_.by_file())
        if (!checked_files_.contains(file) && !baseline.by_file().contains(file) && disk_.exists(to_path(file)))
            baseline.set(file, entries);
    disk_.write(file_, baseline.to_json(file_));
    std::size_t count = 0;
    for (const auto& [file, entries] : baseline.by_file()) count += entries.size();
    return count;
}

}  // namespace tilec
