#include "script/pattern_work.hpp"

#include <array>
#include <cctype>
#include <optional>
#include <utility>

namespace tilec {
namespace {

// Whether `c` is in the class that is written as % and `letter`.
bool is_in_class(unsigned char c, unsigned char letter) {
    const auto as_asked = [&](int is_in) { return (is_in != 0) != (std::isupper(letter) != 0); };
    switch (std::tolower(letter)) {
    case 'a': return as_asked(std::isalpha(c));
    case 'c': return as_asked(std::iscntrl(c));
    case 'd': return as_asked(std::isdigit(c));
    case 'g': return as_asked(std::isgraph(c));
    case 'l': return as_asked(std::islower(c));
    case 'p': return as_asked(std::ispunct(c));
    case 's': return as_asked(std::isspace(c));
    case 'u': return as_asked(std::isupper(c));
    case 'w': return as_asked(std::isalnum(c));
    case 'x': return as_asked(std::isxdigit(c));
    case 'z': return as_asked(c == 0 ? 1 : 0);
    default: return c == letter;
    }
}

// `set` is what stands between the brackets.
bool is_in_set(unsigned char c, std::string_view set) {
    const bool is_negated = set.starts_with('^');
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(set[i]); };
    for (std::size_t i = is_negated ? 1 : 0; i < set.size();) {
        const bool is_class = set[i] == '%' && i + 1 < set.size();
        const bool is_range = !is_class && i + 2 < set.size() && set[i + 1] == '-';
        if (is_class ? is_in_class(c, byte(i + 1)) : c >= byte(i) && c <= byte(is_range ? i + 2 : i))
            return !is_negated;
        i += is_class ? 2 : is_range ? 3 : 1;
    }
    return is_negated;
}

class PatternCounter {
public:
    // Thrown where Lua would raise an error, and so end its search.
    struct Malformed {};
    using End = std::optional<std::size_t>;

    PatternCounter(std::string_view text, const std::function<void(std::int64_t)>& spend)
        : text_{text}, spend_{spend} {}

    // Where a match of `pattern` that begins at `at` ends.
    End match(std::size_t at, std::string_view pattern, int depth = 0, std::size_t captures = 0) {
        if (depth > deepest) throw Malformed{};
        while (!pattern.empty()) {
            count(1);
            if (pattern[0] == '(' || pattern[0] == ')') return match_capture(at, pattern, depth, captures);
            if (pattern == "$") return at == text_.size() ? End{at} : std::nullopt;
            if (const std::size_t length = special_length(pattern); length > 0) {
                const End end = match_special(at, pattern.substr(0, length), captures);
                if (!end) return end;
                at = *end;
                pattern.remove_prefix(length);
                continue;
            }
            const std::string_view item = pattern.substr(0, item_length(pattern));
            pattern.remove_prefix(item.size());
            if (pattern.empty() || std::string_view{"?*+-"}.find(pattern[0]) == std::string_view::npos) {
                if (!fits(at++, item)) return std::nullopt;
                continue;
            }
            const char repeat = pattern[0];
            pattern.remove_prefix(1);
            if (!fits(at, item)) {
                if (repeat == '+') return std::nullopt;
            } else if (repeat != '?') {
                return match_repeated(at, item, repeat, pattern, depth, captures);
            } else if (const End end = match(at + 1, pattern, depth + 1, captures)) {
                return end;
            }
        }
        return at;
    }

    void count(std::size_t work) {
        work_ += work;
        if (work_ >= 1024) pay();
    }

    void pay() { spend_(static_cast<std::int64_t>(std::exchange(work_, 0) / work_per_step)); }

private:
    static constexpr int deepest = 200;  // As in Lua.
    static constexpr std::size_t work_per_step = 2;

    struct Capture {
        std::size_t begin = 0;
        End end;
        bool is_position = false;
    };

    // Of the single character, class or set at the pattern's start.
    static std::size_t item_length(std::string_view pattern) {
        std::size_t last = pattern[0] == '%' ? 1 : 0;
        if (pattern[0] == '[') {
            last = pattern.starts_with("[^") ? 2 : 1;
            do last += last < pattern.size() && pattern[last] == '%' ? 2 : 1;
            while (last < pattern.size() && pattern[last] != ']');
        }
        if (last >= pattern.size()) throw Malformed{};
        return last + 1;
    }

    // Of %bxy, %f[set] or %1 at the pattern's start; 0 if there is none.
    static std::size_t special_length(std::string_view pattern) {
        if (pattern.size() < 2 || pattern[0] != '%') return 0;
        if (pattern[1] == 'b') return pattern.size() >= 4 ? 4 : throw Malformed{};
        if (pattern[1] == 'f')
            return pattern.starts_with("%f[") ? 2 + item_length(pattern.substr(2)) : throw Malformed{};
        return pattern[1] >= '0' && pattern[1] <= '9' ? 2 : 0;
    }

    unsigned char byte(std::size_t at) const { return at < text_.size() ? static_cast<unsigned char>(text_[at]) : 0; }

    bool fits(std::size_t at, std::string_view item) {
        count(1 + item.size() / 4);
        if (at >= text_.size()) return false;
        if (item[0] == '%') return is_in_class(byte(at), static_cast<unsigned char>(item[1]));
        if (item[0] == '[') return is_in_set(byte(at), item.substr(1, item.size() - 2));
        return item[0] == '.' || item[0] == text_[at];
    }

    End match_special(std::size_t at, std::string_view item, std::size_t captures) {
        if (item[1] == 'f') {
            const std::string_view set = item.substr(3, item.size() - 4);
            count(set.size());
            return !is_in_set(at == 0 ? 0 : byte(at - 1), set) && is_in_set(byte(at), set) ? End{at} : std::nullopt;
        }
        if (item[1] == 'b') {
            if (at >= text_.size() || text_[at] != item[2]) return std::nullopt;
            for (std::size_t open = 1; ++at < text_.size(); count(1)) {
                if (text_[at] != item[3]) open += text_[at] == item[2] ? 1 : 0;
                else if (--open == 0) return at + 1;
            }
            return std::nullopt;
        }
        const auto index = static_cast<std::size_t>(item[1] - '1');
        if (index >= captures) throw Malformed{};
        const auto& [begin, end, is_position] = captures_[index];
        if (!end) throw Malformed{};
        count((*end - begin) / 32);
        const bool is_repeated = !is_position && text_.substr(at).starts_with(text_.substr(begin, *end - begin));
        return is_repeated ? End{at + *end - begin} : std::nullopt;
    }

    End match_capture(std::size_t at, std::string_view pattern, int depth, std::size_t captures) {
        if (pattern[0] == '(') {
            if (captures == captures_.size()) throw Malformed{};
            const bool is_position = pattern.starts_with("()");
            captures_[captures] = {at, is_position ? End{at} : std::nullopt, is_position};
            return match(at, pattern.substr(is_position ? 2 : 1), depth + 1, captures + 1);
        }
        std::size_t open = captures;
        do
            if (open-- == 0) throw Malformed{};
        while (captures_[open].end);
        captures_[open].end = at;
        const End end = match(at, pattern.substr(1), depth + 1, captures);
        if (!end) captures_[open].end.reset();
        return end;
    }

    // `item` fits at `at`.
    End match_repeated(std::size_t at, std::string_view item, char repeat, std::string_view rest, int depth,
                       std::size_t captures) {
        if (repeat == '-') {
            do
                if (const End end = match(at, rest, depth + 1, captures)) return end;
            while (fits(at++, item));
            return std::nullopt;
        }
        const std::size_t shortest = repeat == '+' ? at + 1 : at;
        while (fits(at, item)) ++at;
        do
            if (const End end = match(at, rest, depth + 1, captures)) return end;
        while (at-- > shortest);
        return std::nullopt;
    }

    std::string_view text_;
    const std::function<void(std::int64_t)>& spend_;
    std::array<Capture, 32> captures_;
    std::size_t work_ = 0;
};

}  // namespace

void count_pattern_work(std::string_view text, std::string_view pattern, std::size_t from, bool is_anchored,
                        std::int64_t most_matches, const std::function<void(std::int64_t)>& spend) {
    PatternCounter counter{text, spend};
    try {
        PatternCounter::End last;
        for (std::size_t at = from; at <= text.size() && most_matches > 0;) {
            counter.count(1);
            // A match may not be empty where the one before it ended.
            if (const auto end = counter.match(at, pattern); end && end != last) {
                last = end;
                at = *end;
                --most_matches;
            } else {
                ++at;
            }
            if (is_anchored) break;
        }
    } catch (const PatternCounter::Malformed&) {
        return counter.pay();
    }
    counter.pay();
}

}  // namespace tilec
