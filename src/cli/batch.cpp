#include "cli/batch.hpp"

#include "base/parallel.hpp"
#include "report/machine_reports.hpp"
#include "report/text_report.hpp"
#include "rules/rules.hpp"

#include <utility>

namespace tilec {
namespace {

struct Outcome {
    FileReport report;
    bool is_passed_over = false;
    std::string usage_error;
    std::optional<Point> size;
    std::vector<std::string> files_read;
};

// Prints each outcome as soon as all before it are in, so the order is the same for any number of threads.
class Reporter {
public:
    Reporter(const Batch& batch, const ReportOptions& options, std::size_t count)
        : stream_{batch.stream}, format_{options.format}, text_{{wants_colour(stream_), options.quiet, batch.detail}},
          progress_{count}, waiting_(count) {}

    void add(std::size_t index, Outcome outcome) {
        const std::scoped_lock lock{mutex_};
        waiting_[index] = std::move(outcome);
        for (; next_ < waiting_.size() && waiting_[next_]; ++next_) emit(*std::exchange(waiting_[next_], std::nullopt));
        progress_.show(++done_);
    }

    void emit(Outcome outcome) {
        result_.files_read.insert(outcome.files_read.begin(), outcome.files_read.end());
        if (outcome.is_passed_over) return;
        if (outcome.size) sizes_[outcome.report.file] = *outcome.size;
        if (outcome.report.has_failed()) result_.status = std::max<int>(result_.status, exit_map_errors);
        const std::string text = format_ == "text" ? text_.add(outcome.report) : "";
        if (!text.empty() || !outcome.usage_error.empty()) progress_.clear();
        print(stream_, text);
        if (format_ != "text") reports_.push_back(std::move(outcome.report));
        if (outcome.usage_error.empty()) return;
        print_error(outcome.usage_error);
        result_.status = exit_usage;
    }

    Batch::Result finish() {
        progress_.clear();
        print(stream_, format_ == "text"    ? text_.summary()
                       : format_ == "json"  ? json_report(reports_)
                       : format_ == "sarif" ? sarif_report(reports_, version())
                                            : github_report(reports_));
        return std::move(result_);
    }

    const std::map<std::string, Point>& sizes() const { return sizes_; }

private:
    Stream stream_;
    std::string format_;
    TextReport text_;
    ProgressLine progress_;
    std::mutex mutex_;
    std::vector<std::optional<Outcome>> waiting_;
    std::size_t next_ = 0, done_ = 0;
    std::vector<FileReport> reports_;
    std::map<std::string, Point> sizes_;
    Batch::Result result_;
};

FileReport report_on_world(Workspace& workspace, const WorldInput& world, const std::map<std::string, Point>& sizes) {
    const Settings settings = workspace.source_for(world.input.file).for_map(world.input.file);
    FindingsLog log{settings.grades, nullptr};
    if (world.failure) log.add(*world.failure);
    if (world.world) check_world(*world.world, sizes, log);
    return {.file = to_text(world.input.file),
            .path = world.input.shown,
            .findings = log.finish(),
            .is_map = false,
            .is_strict = settings.strict};
}

}  // namespace

Batch::Result Batch::run(Workspace& workspace, const Inputs& inputs, const ReportOptions& options) const {
    Reporter reporter{*this, options, inputs.maps.size()};
    parallel_for(inputs.maps.size(), [&](std::size_t index) {
        Examination examination{workspace, inputs.maps[index], stage, level_files};
        Outcome outcome;
        try {
            if (finish && !examination.is_passed_over) finish(index, examination);
        } catch (const Failure& failure) {
            examination.add(failure.finding);
        } catch (const UsageError& error) {
            outcome.usage_error = error.what();
            examination.report.is_unwritten = true;
        }
        if (examination.map && !examination.map->infinite) {
            const Rect bounds = examination.map->geometry.bounds(examination.map->area());
            outcome.size = {bounds.width, bounds.height};
        }
        if (options.watch) outcome.files_read = examination.files_named();
        outcome.is_passed_over = examination.is_passed_over;
        outcome.report = std::move(examination.report);
        reporter.add(index, std::move(outcome));
    });
    for (const WorldInput& world : inputs.worlds) {
        FileReport report = report_on_world(workspace, world, reporter.sizes());
        const bool has_nothing_to_say = report.findings.empty();
        reporter.emit({.report = std::move(report),
                       .is_passed_over = has_nothing_to_say,
                       .files_read = {to_text(world.input.file)}});
    }
    return reporter.finish();
}

}  // namespace tilec
