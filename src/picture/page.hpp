#pragma once

#include "picture/picture.hpp"

#include <mutex>
#include <set>

namespace tilec {

// One HTML file that shows any number of maps and needs nothing else. Maps may be set from several threads at once,
// and need not outlive the call.
class Page {
public:
    Page(const Disk& disk, std::size_t maps) : disk_{disk}, entries_(maps) {}

    // Returns notices, as a Picture has them. The scale in `options` is ignored.
    std::vector<std::string> set(std::size_t index, const Map& map, const Level& level, const Annotations& annotations,
                                 const PictureOptions& options);
    // For a map that could not be read.
    void set(std::size_t index, const Annotations& annotations);

    // Leaves out the entries that were never set.
    std::string html() const;

private:
    struct Entry {
        std::string summary;  // JSON
        std::vector<const std::string*> images;
    };

    const Disk& disk_;
    std::vector<Entry> entries_;
    std::mutex mutex_;
    std::set<std::string> images_;  // Maps share most of theirs.
};

}  // namespace tilec
