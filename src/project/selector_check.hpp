#pragma once

#include "project/steps.hpp"

namespace tilec {

// Finds the selectors of the settings that match nothing in any map of their project. It looks at the map at hand
// first, then at the other inputs, then at the rest of the project, and stops at the first match.
class SelectorCheck {
public:
    SelectorCheck(Workspace& workspace, std::span<const Input> inputs) : workspace_{workspace}, inputs_{inputs} {}

    // The findings about this map's settings. Any thread may call it.
    Findings check(const LoadedMap& loaded);

    // What is known of one selector.
    struct Search {
        SettingSelector setting;
        bool has_match = false;
        std::optional<std::string> correction;  // A similar selector that would match.
    };

private:
    void search_project(const LoadedMap& loaded, std::span<Search> searches);

    Workspace& workspace_;
    std::span<const Input> inputs_;
    std::mutex mutex_;
    // By the settings, the key and the selector's text. The value is the correction for a selector with no match.
    using Key = std::tuple<const SettingsSource*, std::string, std::string>;
    std::set<Key> used_;
    std::map<Key, std::optional<std::string>> unused_;
};

}  // namespace tilec
