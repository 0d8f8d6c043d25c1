#pragma once

#include "read/source.hpp"

namespace tilec {

// A map's text with a short token in place of each long run of cells. Those are most of a large map, and a parser
// would spend more time and memory on copying and indexing them than it takes to decode them. Lines keep their numbers.
//
// The runs are found without parsing, so one may really be part of a comment or a property. Then no layer claims it,
// and the map must be read from its whole text.
class StrippedMap {
public:
    // Nothing if it would save less than half. `whole` must outlive the result.
    static std::optional<StrippedMap> of(const Source& whole);

    Source source;

    // The run that `text` stands for, or `text` itself if it is no token.
    std::string_view take_cells(std::string_view text);
    bool is_all_claimed() const { return claimed_ == runs_.size(); }

private:
    std::vector<std::string_view> runs_;
    std::size_t claimed_ = 0;
};

}  // namespace tilec
