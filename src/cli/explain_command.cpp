#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "rules/catalog.hpp"

#include <fmt/core.h>
#include <memory>

namespace tilec {
namespace {

struct ExplainOptions {
    std::string code;
    bool markdown = false;
};

std::string list_rules(bool markdown) {
    std::string text = markdown ? "| Code | Default | Meaning |\n|---|---|---|\n" : "";
    for (const Rule& rule : all_rules()) {
        if (markdown)
            text += fmt::format("| `{}` | {}{} | {} {} |\n", rule.name, name_of(rule.severity),
                                rule.is_fatal ? ", always" : "", rule.summary, rule.explanation);
        else text += fmt::format("{:<19} {:<8} {}\n", rule.name, name_of(rule.severity), rule.summary);
    }
    return text;
}

std::string explain(const std::string& code) {
    const Rule* rule = find_rule(code);
    if (!rule)
        throw UsageError{fmt::format("there is no code {}; did you mean '{}'?", quote(code), nearest_rule(code))};
    const std::string text =
        fmt::format("{} ({})\n\n{}\n{}\n\n", rule->name, name_of(rule->severity), rule->summary, rule->explanation);
    if (rule->is_fatal) return text + "It cannot be regraded.\n";
    return text + fmt::format("To regrade it as off, note, warning or error:\n"
                              "  in tilec.toml:  rules.{0} = \"off\"\n"
                              "  in Tiled, on an object, a layer or the map:  the property tilec.{0} = off\n",
                              rule->name);
}

}  // namespace

Action declare_explain(Arguments& arguments) {
    const auto options = std::make_shared<ExplainOptions>();
    arguments.option("CODE", "", options->code, "The code in brackets after a finding");
    arguments.flag("--markdown", options->markdown, "List the codes as a Markdown table");
    return [options] {
        print(Stream::out, options->code.empty() ? list_rules(options->markdown) : explain(options->code));
        return exit_ok;
    };
}

}  // namespace tilec
