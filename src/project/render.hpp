#pragma once

#include "picture/page.hpp"
#include "project/steps.hpp"

namespace tilec {

struct RenderOptions {
    std::string out;  // A .png file, an .html file, or a folder.
    PictureOptions picture;
    bool plain = false;  // The map alone, with no checks.
};

// Draws maps as PNG files or on one page. A UsageError is thrown for options or outputs that cannot work.
class Renderer {
public:
    Renderer(Workspace& workspace, const RenderOptions& options, const Inputs& inputs);

    // Any thread may call it.
    void render(std::size_t index, const LoadedMap& loaded, FileReport& report);
    // Call it with every report: a map that could not be read still gets its place on the page.
    void note_report(const FileReport& report);
    // Where a picture is not what was asked for, and why.
    std::vector<std::string> notices() const;
    // Returns false if the output is not a page.
    bool write_page();

private:
    void protect_inputs() const;
    void check_options_against(const Map& map, const std::string& shown);

    Workspace& workspace_;
    const RenderOptions& options_;
    const Inputs& inputs_;
    std::optional<Page> page_;
    std::vector<Path> outputs_;  // Unless there is a page.
    std::vector<std::vector<std::string>> notices_;
    std::mutex mutex_;
    std::map<std::string, std::size_t> not_loaded_;  // The index of each map, until it is rendered.
    std::vector<std::string> unmatched_names_;
};

}  // namespace tilec
