#include "write/losses.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {

void Losses::add(std::string_view kind, std::string_view example, int line) {
    const auto known = std::ranges::find(losses_, kind, &Loss::kind);
    if (known == losses_.end()) losses_.push_back({std::string{kind}, std::string{example}, line});
    else ++known->others;
}

void Losses::refuse(std::string_view format, const Location& map) const {
    if (losses_.empty()) return;
    std::vector<std::string> parts;
    for (const Loss& loss : losses_) {
        const std::string others = loss.others > 0 ? fmt::format(" and {} more", loss.others) : "";
        parts.push_back(loss.example.empty() ? loss.kind : fmt::format("{} ({}{})", loss.kind, loss.example, others));
    }
    throw Failure{Code::format_lossy,
                  fmt::format("the {} format cannot hold {}", format, join(parts, "; ")),
                  "Choose another format, or pass --allow-loss to write the file without these.",
                  {map.file, losses_.front().line > 0 ? losses_.front().line : map.line}};
}

}  // namespace tilec
