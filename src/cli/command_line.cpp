#include "cli/command_line.hpp"

#include "base/finding.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "level/level.hpp"

#include <CLI/CLI.hpp>
#include <csignal>
#include <sstream>

namespace tilec {
namespace {

std::string usage_message(const CLI::App& app, const CLI::ParseError& error, std::span<const char* const> words) {
    if (!app.get_subcommands().empty())
        return std::string{error.what()} + "; see `tilec " + app.get_subcommands()[0]->get_name() + " --help`";
    if (words.size() < 2 || words[1][0] == '-') return "name a command; see `tilec --help`";
    std::vector<std::string_view> names;
    for (const Command& command : commands) names.emplace_back(command.name);
    return "there is no command " + quote(words[1]) + "; did you mean " + quote(nearest(words[1], names)) +
           "? See `tilec --help`";
}

int parse_and_run(std::span<const char* const> words) {
    CLI::App app{
        "A compiler for Tiled maps: it checks them, proves that they can be finished, and writes small level files.",
        "tilec"};
    app.set_version_flag("--version", "tilec " + std::string{version()});
    app.require_subcommand(1);
    std::string examples = "Examples:\n";
    std::vector<std::pair<const CLI::App*, Action>> actions;
    for (const Command& command : commands) {
        CLI::App* parser = app.add_subcommand(command.name, command.summary);
        parser->footer(std::string{"Example:\n  "} + command.example);
        examples += std::string{"  "} + command.example + '\n';
        Arguments arguments{*parser};
        actions.emplace_back(parser, command.declare(arguments));
    }
    app.footer(examples +
               "\nExit status: 0 no errors; 1 a map has errors; 2 wrong usage, bad settings or a failed write.");
    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        print(Stream::out, text.str());
        return exit_ok;
    } catch (const CLI::ParseError& error) {
        throw UsageError{usage_message(app, error, words)};
    }
    return std::ranges::find_if(actions, [](const auto& action) { return action.first->parsed(); })->second();
}

}  // namespace

void Arguments::flag(const std::string& names, bool& value, const std::string& help) {
    app_.add_flag(names, value, help);
}

template <class Value>
void Arguments::option(const std::string& names, const std::string& placeholder, Value& value, const std::string& help,
                       bool required) {
    CLI::Option* option = app_.add_option(names, value, help)->type_name(placeholder)->required(required);
    // Otherwise a repeatable option would swallow the paths after it.
    if (names.starts_with('-')) option->allow_extra_args(false);
}

template void Arguments::option(const std::string&, const std::string&, std::string&, const std::string&, bool);
template void Arguments::option(const std::string&, const std::string&, std::vector<std::string>&, const std::string&,
                                bool);
template void Arguments::option(const std::string&, const std::string&, int&, const std::string&, bool);
template void Arguments::option(const std::string&, const std::string&, double&, const std::string&, bool);

void Arguments::choice(const std::string& names, std::string& value, std::span<const std::string_view> choices,
                       const std::string& help) {
    const auto is_choice = CLI::IsMember(std::vector<std::string>{choices.begin(), choices.end()}, CLI::ignore_case);
    app_.add_option(names, value, help)->type_name(join(choices, "|"))->transform(is_choice.description(""));
}

void Arguments::settings(CommonOptions& options) {
    choice("--mode", options.mode, names_of<Mode>, "How the maps are played");
    option("--set", "KEY=VALUE", options.assignments, "Override a setting; may be repeated");
    option("--config", "FILE", options.config, "Use this instead of the nearest tilec.toml");
    option("--baseline", "FILE", options.baseline, "Count only the findings that this file does not have");
    flag("--no-smoke", options.no_smoke, "Skip the smoke test");
    flag("--strict", options.strict, "Let warnings fail too");
    app_.add_option("-j,--jobs", options.jobs, "Threads to use (default: all cores)")
        ->type_name("N")
        ->check(CLI::Range(1, 1024).description(""));
}

void Arguments::maps(CommonOptions& options) {
    option("PATH", "", options.paths, "Maps, worlds, level files, or folders to search", true);
    settings(options);
}

void Arguments::reporting(ReportOptions& options) {
    static constexpr auto formats = spellings("text", "json", "sarif", "github");
    choice("--report", options.format, formats, "The form of the report (default: text)");
    flag("-q,--quiet", options.quiet, "Print findings only");
    flag("--watch", options.watch, "Run again whenever a file is saved");
}

int run_command_line(int argc, const char* const* argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files then fails the write, as a full disk does.
#endif
    try {
        return parse_and_run({argv, static_cast<std::size_t>(argc)});
    } catch (const std::bad_alloc&) {
        print_error("there is not enough memory");
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return exit_usage;
}

}  // namespace tilec
