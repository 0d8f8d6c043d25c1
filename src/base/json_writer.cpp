#include "base/json_writer.hpp"

#include <algorithm>
#include <fmt/compile.h>
#include <nlohmann/json.hpp>
#include <utility>

namespace tilec {

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    text_ += style_.minify ? ":" : ": ";
    after_key_ = true;
    return *this;
}

void JsonWriter::open(char opener, char closer, Layout layout) {
    raw({&opener, 1});
    const bool is_on_one_line = style_.minify || (!scopes_.empty() && scopes_.back().layout == Layout::one_line);
    scopes_.push_back({closer, is_on_one_line ? Layout::one_line : layout});
}

void JsonWriter::close() {
    const Scope scope = scopes_.back();
    scopes_.pop_back();
    if (!scope.is_empty && scope.layout == Layout::lines) start_line();
    text_ += scope.closer;
}

void JsonWriter::string(std::string_view text) {
    // Most strings are keys, which need no escapes.
    if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        return raw(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    raw("\"");
    text_.append(text) += '"';
}

void JsonWriter::integer(std::int64_t number) {
    const fmt::format_int digits{number};
    raw({digits.data(), digits.size()});
}

void JsonWriter::real(double number) {
    raw(fmt::format(FMT_COMPILE("{}"), number));
}

void JsonWriter::real_with_fraction(double number) {
    const std::string digits = fmt::format(FMT_COMPILE("{}"), number);
    raw(digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits);
}

void JsonWriter::raw(std::string_view json) {
    start_value();
    text_ += json;
}

std::string JsonWriter::finish() {
    text_ += '\n';
    return std::move(text_);
}

void JsonWriter::start_value() {
    if (std::exchange(after_key_, false) || scopes_.empty()) return;
    const bool is_first = std::exchange(scopes_.back().is_empty, false);
    if (!is_first) text_ += ',';
    if (scopes_.back().layout == Layout::lines) start_line();
    else if (!is_first && !style_.minify) text_ += ' ';
}

void JsonWriter::start_line() {
    text_ += '\n';
    text_.append(scopes_.size() * style_.indent, ' ');
}

}  // namespace tilec
