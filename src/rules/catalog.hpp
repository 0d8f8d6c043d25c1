#pragma once

#include "base/finding.hpp"
#include "base/names.hpp"

#include <span>

namespace tilec {

template <>
inline constexpr auto names_of<Severity> = spellings("off", "note", "warning", "error");

struct Rule {
    Code code;
    std::string_view name;
    Severity severity;
    std::string_view summary;
    std::string_view explanation;
    bool is_fatal = false;  // Work on the map stops there, so it cannot be regraded.
};

// The one table of codes. `tilec explain` and docs/rules.md are made from it.
std::span<const Rule> all_rules();
const Rule& rule_of(Code code);
// The code that reports show: its rule's name, or the one that the project's script gave it.
std::string_view code_of(const Finding& finding);
bool is_fatal(const Finding& finding);
const Rule* find_rule(std::string_view name);
std::string_view nearest_rule(std::string_view name);

}  // namespace tilec
