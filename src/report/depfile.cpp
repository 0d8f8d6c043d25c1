#include "report/depfile.hpp"

#include "base/files.hpp"
#include "base/finding.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <map>

namespace tilec {
namespace {

// Make reads [...] as a pattern, and takes the name as it is only if that matches nothing. Ninja cannot read Make's
// escape for it, and would convert the map in every build. So the escape is used only where another file may match.
bool may_match_another_file(const Disk& disk, const std::string& path) {
    if (path.find('[') == std::string::npos) return false;
    Path folder;
    for (const Path& part : normal_path(to_path(path))) {
        std::string pattern = to_text(part);
        for (std::size_t open = 0, close = 0;
             (close = pattern.find(']', (open = pattern.find('[')) + 2)) < pattern.size() && open < close;)
            pattern.replace(open, close - open + 1, "?");
        const auto matches = [&, glob = Glob{pattern}](const Disk::Entry& entry) {
            return entry.path.filename() != part && glob.matches(to_text(entry.path.filename()));
        };
        if (pattern.find_first_of("*?") != std::string::npos && std::ranges::any_of(disk.entries(folder), matches))
            return true;
        folder /= part;
    }
    return false;
}

// `also` holds further characters to escape.
std::string escape(const Disk& disk, const std::string& path, std::string also = {}) {
    // Make would read these as a new rule, a recipe, an assignment, an order-only source or a member of an archive,
    // and no escape suits both tools.
    if (path.find_first_of("\n\r\t;=|\\") != std::string::npos || path.ends_with(')'))
        throw UsageError{"a depfile cannot hold the path " + quote(path) +
                         "; rename it without ; = | \\, a line break or a ) at its end"};
    if (may_match_another_file(disk, path)) also += "[*?";
    std::string out;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const char c = path[i];
        const bool is_drive = i == 1 && path.compare(1, 2, ":/") == 0;
        if (c == ' ' || c == '#' || (c == ':' && !is_drive) || also.find(c) != std::string::npos) out += '\\';
        if (c == '$') out += '$';
        out += c;
    }
    return out;
}

}  // namespace

std::string depfile(const Disk& disk, std::span<const DependencyRule> rules) {
    std::string text;
    std::map<std::string, std::string> escaped;
    for (const DependencyRule& rule : rules) {
        text += escape(disk, rule.target, "%") + ':';  // A % would make it a pattern rule, whose sources Make ignores.
        for (const std::string& source : rule.sources) {
            const auto [entry, is_new] = escaped.try_emplace(source);
            if (is_new) entry->second = escape(disk, source);
            text += " \\\n  " + entry->second;
        }
        text += '\n';
    }
    // Ninja needs each source written the same way here. With a % that gives a pattern rule, which needs a recipe.
    for (const auto& [source, name] : escaped)
        text += name + (source.find('%') == std::string::npos ? ":\n" : ":\n\t\n");
    return text;
}

}  // namespace tilec
