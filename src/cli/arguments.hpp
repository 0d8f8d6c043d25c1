#pragma once

#include "cli/options.hpp"

#include <functional>
#include <span>

namespace CLI {
class App;
}

namespace tilec {

// Declares one command's arguments. It keeps CLI11, which is slow to compile, out of the commands' own files.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_{app} {}

    void flag(const std::string& names, bool& value, const std::string& help);
    // A name without a dash is positional. `Value` is a string, a list of strings, an int or a double.
    template <class Value>
    void option(const std::string& names, const std::string& placeholder, Value& value, const std::string& help,
                bool required = false);
    void choice(const std::string& names, std::string& value, std::span<const std::string_view> choices,
                const std::string& help);

    // --config, --set, --baseline, --mode, --no-smoke, --strict and -j.
    void settings(CommonOptions& options);
    // PATH..., and the settings.
    void maps(CommonOptions& options);
    // --report, --quiet and --watch.
    void reporting(ReportOptions& options);

private:
    CLI::App& app_;
};

// A command declares its arguments, and returns what to run once they are parsed. That gives the exit status.
using Action = std::function<int()>;

struct Command {
    const char* name;
    const char* summary;
    const char* example;
    Action (*declare)(Arguments&);
};

}  // namespace tilec
