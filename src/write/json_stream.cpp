#include "write/json_stream.hpp"

#include <algorithm>
#include <fmt/compile.h>
#include <nlohmann/json.hpp>
#include <utility>

namespace tilec {

JsonStream& JsonStream::key(std::string_view name) {
    string(name);
    text_ += ": ";
    after_key_ = true;
    return *this;
}

void JsonStream::open(char opener, char closer, Layout layout) {
    raw({&opener, 1});
    scopes_.push_back({closer, scopes_.empty() ? layout : std::max(layout, scopes_.back().layout)});
}

void JsonStream::close() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (!scope.is_empty && scope.layout == Layout::lines) start_line();
    text_ += scope.closer;
}

void JsonStream::string(std::string_view text) {
    const auto [entry, is_new] = quoted_.try_emplace(std::string{text});
    if (is_new) entry->second = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    raw(entry->second);
}

void JsonStream::integer(std::int64_t number) {
    const fmt::format_int digits{number};
    raw({digits.data(), digits.size()});
}

void JsonStream::real(double number) {
    raw(fmt::format(FMT_COMPILE("{}"), number));
}

void JsonStream::raw(std::string_view json) {
    start_value();
    text_ += json;
}

std::string JsonStream::finish() {
    text_ += '\n';
    return std::move(text_);
}

void JsonStream::start_value() {
    if (std::exchange(after_key_, false) || scopes_.empty()) return;
    const bool is_first = std::exchange(scopes_.back().is_empty, false);
    if (!is_first) text_ += ',';
    if (scopes_.back().layout == Layout::lines) start_line();
    else if (!is_first) text_ += ' ';
}

void JsonStream::start_line() {
    text_ += '\n';
    text_.append(scopes_.size(), ' ');
}

}  // namespace tilec
