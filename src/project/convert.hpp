#pragma once

#include "project/steps.hpp"
#include "project/targets.hpp"
#include "report/depfile.hpp"

namespace tilec {

struct ConvertOptions {
    std::string out;  // A file, a folder, or - for standard output.
    std::string to, compress, encoding, depfile;
    LevelOptions level;
    ExportOptions exported;

    bool is_piped() const { return out == "-"; }
};

// Checks maps and writes those that pass. A UsageError is thrown for options or outputs that cannot work.
class Converter {
public:
    Converter(Workspace& workspace, const ConvertOptions& options, const Inputs& inputs);

    // Returns the bytes for standard output, if that is where they go. Any thread may call it.
    std::string convert(std::size_t index, const LoadedMap& loaded, FileReport& report);
    // Call it only if every map passed: one that cannot be read names none of its tilesets, so Make would take its old
    // output for up to date.
    void write_depfile();

private:
    std::string encode(const LoadedMap& loaded, const DerivedLevel& derived, const Path& folder) const;
    void depend_on_doors();

    Workspace& workspace_;
    const ConvertOptions& options_;
    const Inputs& inputs_;
    const Target& target_;
    std::vector<Path> outputs_;
    std::vector<DependencyRule> rules_;
    std::vector<char> has_doors_;
};

}  // namespace tilec
