#include "report/depfile.hpp"

#include "base/finding.hpp"
#include "base/text.hpp"

#include <set>

namespace tilec {
namespace {

std::string escape(std::string_view path) {
    // Make would read these as a new rule, a recipe, an assignment or an order-only source, and no escape suits both
    // tools.
    if (path.find_first_of("\n\r\t;=|\\") != std::string_view::npos)
        throw UsageError{"a depfile cannot hold the path " + quote(path) +
                         "; rename it without ; = | \\ or a line break"};
    std::string out;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const char c = path[i];
        const bool is_drive = i == 1 && path.substr(1).starts_with(":/");
        if (c == ' ' || c == '#' || (c == ':' && !is_drive)) out += '\\';
        if (c == '$') out += '$';
        out += c;
    }
    return out;
}

}  // namespace

std::string depfile(std::span<const DependencyRule> rules) {
    std::string text;
    std::set<std::string> sources;
    for (const DependencyRule& rule : rules) {
        text += escape(rule.target) + ':';
        for (const std::string& source : rule.sources) text += " \\\n  " + *sources.insert(escape(source)).first;
        text += '\n';
    }
    for (const std::string& source : sources) text += source + ":\n";
    return text;
}

}  // namespace tilec
