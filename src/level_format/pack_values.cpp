#include "level_format/pack_values.hpp"

#include "level_format/varint.hpp"

#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace tilec {
namespace {

using namespace tlvl::format;

std::uint64_t bits_of(Value real) {
    return std::bit_cast<std::uint64_t>(real.number());
}

bool is_same(Value a, Value b);

bool have_same_items(Value a, Value b) {
    return a.size() == b.size() && (a.begin() == b.begin() || std::equal(a.begin(), a.end(), b.begin(), is_same));
}

bool is_same(Value a, Value b) {
    if (a.kind() != b.kind()) return false;
    switch (a.kind()) {
    case Kind::boolean: return a.boolean() == b.boolean();
    case Kind::integer: return a.integer() == b.integer();
    case Kind::real: return bits_of(a) == bits_of(b);
    case Kind::text: return a.text() == b.text();
    case Kind::list: return have_same_items(a, b);
    case Kind::record: return have_same_items(a.keys(), b.keys()) && have_same_items(a, b);
    default: return false;
    }
}

// The number in a key such as a tile's id, unless printing that number would give another text.
std::optional<std::uint32_t> number_in_key(std::string_view key) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(key.data(), key.data() + key.size(), number);
    if (error != std::errc{} || end != key.data() + key.size() || (key[0] == '0' && key.size() > 1)) return {};
    return number;
}

std::optional<std::size_t> word_index(std::string_view text) {
    static const auto indices = [] {
        std::unordered_map<std::string_view, std::size_t> made;
        for (const std::string_view word : words) made.emplace(word, made.size());
        return made;
    }();
    const auto found = indices.find(text);
    return found == indices.end() ? std::nullopt : std::optional{found->second};
}

class Packer {
public:
    PackedValues pack(Value root) && {
        const auto side = [&](std::string_view key) { return std::clamp(small(root[key]), 1, 1 << 16); };
        unit_ = std::gcd(side("tile_width"), side("tile_height"));
        put_varint(out_.values, static_cast<std::uint64_t>(unit_));
        put(root, {});
        return std::move(out_);
    }

private:
    struct Shape {
        std::uint64_t number = 0;
        std::vector<Value*> latest;  // Under each key; null for the keys that are numbers.
    };

    void head(Tag tag, std::uint64_t number) { put_varint(out_.values, number << 3 | static_cast<unsigned>(tag)); }
    void special(Special code) { head(Tag::special, static_cast<unsigned>(code)); }

    void put(Value value, Value base) {
        if (is_same(value, base)) special(Special::same);
        else put_changed(value, base);
    }

    void put_changed(Value value, Value base) {
        switch (value.kind()) {
        case Kind::none: break;
        case Kind::boolean: return special(value.boolean() ? Special::yes : Special::no);
        case Kind::integer: return integer(value.integer(), base.integer());
        case Kind::real: return real(value);
        case Kind::text: return text(value.text());
        case Kind::list: return list(value, base);
        case Kind::record: return record(value, base);
        case Kind::grid: return grid(value);
        }
    }

    void integer(std::int64_t value, std::int64_t base) {
        const auto is_near = [](std::int64_t number) { return zigzag(number) >> 58 == 0; };
        if (!is_near(value) || !is_near(base)) {
            special(Special::integer);
            return put_little_endian(out_.values, static_cast<std::uint64_t>(value), 8);
        }
        const std::int64_t step = value - base;
        if (step % unit_ == 0) head(Tag::unit_step, zigzag(step / unit_));
        else head(Tag::step, zigzag(step));
    }

    void real(Value value) {
        constexpr double most_digits = 1e15;
        for (std::size_t decimals = 0; decimals < powers_of_ten.size(); ++decimals) {
            const double scaled = std::round(value.number() * powers_of_ten[decimals]);
            if (std::abs(scaled) > most_digits) break;
            const auto digits = static_cast<std::int64_t>(scaled);
            if (is_same(value, Value::of_real(static_cast<double>(digits) / powers_of_ten[decimals])))
                return head(Tag::decimal, zigzag(digits) << 3 | decimals);
        }
        special(Special::real);
        put_little_endian(out_.values, bits_of(value), 8);
    }

    void text(std::string_view value) {
        if (const auto word = word_index(value)) head(Tag::special, static_cast<unsigned>(Special::first_word) + *word);
        else head(Tag::text, text_number(value));
    }

    // 0 the first time, when the text joins the strings section.
    std::uint64_t text_number(std::string_view value) {
        const auto [entry, is_new] = text_numbers_.try_emplace(value, text_numbers_.size() + 1);
        if (!is_new) return entry->second;
        require_utf8(value);
        out_.strings.append(value) += text_end;
        return 0;
    }

    void list(Value items, Value base) {
        if (base.kind() != Kind::list || base.size() != items.size()) {
            head(Tag::list, items.size());
            for (std::size_t i = 0; i < items.size(); ++i) put(items[i], i > 0 ? items[i - 1] : Value{});
            return;
        }
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < std::min(items.size(), mask_bits); ++i)
            mask |= std::uint64_t{!is_same(items[i], base[i])} << i;
        head(Tag::change, mask);
        for (std::size_t i = 0; i < items.size(); ++i) member(items[i], base[i], i, mask);
    }

    void member(Value value, Value base, std::size_t index, std::uint64_t mask) {
        if (index >= mask_bits) put(value, base);
        else if ((mask >> index & 1) != 0) put_changed(value, base);
    }

    void record(Value members, Value base) {
        const bool has_base_keys = base.kind() == Kind::record && have_same_items(members.keys(), base.keys());
        const Shape& shape = has_base_keys ? shape_of(members.keys()) : put_shape(members.keys());

        // The bases are chosen before any member is written, since a nested record may use the same keys.
        const std::size_t first = bases_.size();
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            Value* const latest = shape.latest[i];
            bases_.push_back(latest && latest->exists() ? *latest : i > 0 ? members[i - 1] : Value{});
            if (i < mask_bits) mask |= std::uint64_t{!is_same(members[i], bases_.back())} << i;
        }
        if (has_base_keys) head(Tag::change, mask);
        else put_varint(out_.values, mask);
        for (std::size_t i = 0; i < members.size(); ++i) member(members[i], bases_[first + i], i, mask);
        bases_.resize(first);
        for (std::size_t i = 0; i < members.size(); ++i)
            if (shape.latest[i]) *shape.latest[i] = members[i];
    }

    Shape& shape_of(Value keys) {
        Shape*& known = shapes_by_address_[keys.size() > 0 ? keys.begin() : nullptr];
        if (known) return *known;
        std::string joined;
        for (const Value key : keys) joined.append(key.text()) += text_end;
        return *(known = &shapes_[std::move(joined)]);
    }

    const Shape& put_shape(Value keys) {
        Shape& shape = shape_of(keys);
        head(Tag::record, shape.number);
        if (shape.number > 0) return shape;
        shape.number = shapes_.size();
        put_varint(out_.values, keys.size());
        const auto put_key = [&](Key kind, std::uint64_t number) {
            put_varint(out_.values, number << 2 | static_cast<unsigned>(kind));
        };
        const auto step = [](std::int64_t& last, std::int64_t next) {
            return zigzag(next - std::exchange(last, next));
        };
        std::int64_t last_word = 0, last_number = 0;
        for (const Value key : keys) {
            const auto number = number_in_key(key.text());
            if (number) put_key(Key::number, step(last_number, *number));
            else if (const auto word = word_index(key.text())) put_key(Key::word, step(last_word, *word));
            else put_key(Key::text, text_number(key.text()));
            shape.latest.push_back(number ? nullptr : &latest_[key.text()]);
        }
        return shape;
    }

    void grid(Value cells) {
        special(Special::grid);
        put_varint(out_.values, static_cast<std::uint64_t>(extent_of(cells).width));
        put_varint(out_.values, static_cast<std::uint64_t>(extent_of(cells).height));
        out_.grids.push_back(cells);
    }

    PackedValues out_;
    std::int64_t unit_ = 1;
    std::unordered_map<std::string_view, std::uint64_t> text_numbers_;
    std::unordered_map<std::string_view, Value> latest_;
    std::unordered_map<std::string, Shape> shapes_;
    std::unordered_map<const Value*, Shape*> shapes_by_address_;
    std::vector<Value> bases_;  // Of the records that are being written, innermost last.
};

}  // namespace

PackedValues pack_values(Value root) {
    return Packer{}.pack(root);
}

}  // namespace tilec
