// Reads the .tlvl levels that tilec writes. Copy this file into your game: it is C++17, needs no library and throws
// nothing. docs/level-format.md specifies the bytes, and schemas/level.schema.json describes every field.
//
//     tlvl::Level level;
//     if (tlvl::Error error = level.load(bytes.data(), bytes.size()); error != tlvl::Error::none)
//         return fail(tlvl::describe(error));
//     std::vector<std::uint32_t> gids = level.cells(level.layer("ground"));
//     for (tlvl::Value object : level.layer("things")["objects"])
//         spawn(object["class"].text(), object["bounds"].rect(), object["properties"]["health"].integer(100));
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <forward_list>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

namespace tlvl {

enum class Error : std::uint8_t {
    none,
    not_a_level,
    compressed,
    newer_version,
    cut_off,
    too_long,
    altered,
    malformed,
    out_of_memory
};

constexpr const char* describe(Error error) {
    switch (error) {
    case Error::none: return "there is no error";
    case Error::not_a_level: return "the file is not a tilec level";
    case Error::compressed: return "the level is compressed, and must be inflated first";
    case Error::newer_version: return "the level is in a newer version of the format";
    case Error::cut_off: return "the level is cut off";
    case Error::too_long: return "the level has stray bytes after its end";
    case Error::altered: return "the level was altered: its checksum is wrong";
    case Error::out_of_memory: return "there is not enough memory for the level";
    case Error::malformed: break;
    }
    return "the level breaks the rules of the format";
}

// In pixels; y grows downwards.
struct Rect {
    double x = 0, y = 0, width = 0, height = 0;
};

// Whole cells, or whole pixels of an image.
struct Area {
    int x = 0, y = 0, width = 0, height = 0;

    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr std::size_t count() const {
        return empty() ? 0 : static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    }
    constexpr Area intersected(Area other) const {
        const int left = (std::max)(x, other.x), top = (std::max)(y, other.y);
        const auto length = [](std::int64_t from, std::int64_t end, std::int64_t other_end) {
            return static_cast<int>((std::max)((std::min)(end, other_end) - from, std::int64_t{0}));
        };
        return {left, top, length(left, std::int64_t{x} + width, std::int64_t{other.x} + other.width),
                length(top, std::int64_t{y} + height, std::int64_t{other.y} + other.height)};
    }
};

// The flags above a gid's tile number. Transpose first, then mirror. On hexagonal maps mirror first, and then
// `flip_diagonal` turns by 60 degrees and `turn_120` by 120.
inline constexpr std::uint32_t flip_x = 1U << 31, flip_y = 1U << 30, flip_diagonal = 1U << 29, turn_120 = 1U << 28;

// The most that Level::cells returns at once. No finite map has more.
inline constexpr std::int64_t max_cells = 1 << 27;

// The values of the collision grid.
enum Coverage : std::uint8_t { empty, solid, platform, hazard, ladder, mixed };

enum class Kind : std::uint8_t { none, boolean, integer, real, text, list, record, grid };

// A part of a level, as the JSON level has it. It is cheap to copy and lasts as long as its Level. Asking for what
// is not there gives an empty value or the fallback, so lookups can be chained.
class Value {
public:
    constexpr Value() = default;
    static Value of_boolean(bool value) { return Value{Kind::boolean, 0}.holding(value ? 1 : 0); }
    static Value of_integer(std::int64_t value) { return Value{Kind::integer, 0}.holding(value); }
    static Value of_real(double real) {
        Value value{Kind::real, 0};
        value.as_.real = real;
        return value;
    }
    static Value of_text(std::string_view text) {
        Value value{Kind::text, text.size()};
        value.as_.text = text.data();
        return value;
    }
    // A record's list of keys lies just before its items. A grid's items are its width, its height and its blocks.
    static Value of_items(Kind kind, const Value* items, std::size_t count) {
        Value value{kind, count};
        value.as_.items = items;
        return value;
    }

    Kind kind() const { return kind_; }
    bool exists() const { return kind_ != Kind::none; }

    bool boolean(bool fallback = false) const { return kind_ == Kind::boolean ? as_.integer != 0 : fallback; }
    std::int64_t integer(std::int64_t fallback = 0) const { return kind_ == Kind::integer ? as_.integer : fallback; }
    // An integer or a real.
    double number(double fallback = 0) const {
        return kind_ == Kind::real ? as_.real : kind_ == Kind::integer ? static_cast<double>(as_.integer) : fallback;
    }
    std::string_view text(std::string_view fallback = {}) const {
        return kind_ == Kind::text ? std::string_view{as_.text, size_} : fallback;
    }
    // A list of four numbers, such as `bounds`.
    Rect rect() const { return {(*this)[0].number(), (*this)[1].number(), (*this)[2].number(), (*this)[3].number()}; }

    // The items of a list, or the members of a record.
    std::size_t size() const { return kind_ >= Kind::list ? size_ : 0; }
    const Value* begin() const { return kind_ >= Kind::list ? as_.items : nullptr; }
    const Value* end() const { return begin() + size(); }
    Value operator[](std::size_t index) const { return index < size() ? as_.items[index] : Value{}; }
    // The names of a record's members, as a list.
    Value keys() const { return kind_ == Kind::record ? as_.items[-1] : Value{}; }
    Value operator[](std::string_view key) const {
        const Value names = keys();
        for (std::size_t i = 0; i < names.size(); ++i)
            if (names[i].text() == key) return as_.items[i];
        return {};
    }

private:
    constexpr Value(Kind kind, std::size_t size) : kind_{kind}, size_{static_cast<std::uint32_t>(size)} {}
    Value holding(std::int64_t integer) {
        as_.integer = integer;
        return *this;
    }

    Kind kind_ = Kind::none;
    std::uint32_t size_ = 0;
    union {
        std::int64_t integer;
        double real;
        const char* text;
        const Value* items;
    } as_{};
};

// The format itself, which tilec's writer shares. A game needs none of it: skip to Level.
namespace format {

inline constexpr std::string_view magic = "TLVL";
inline constexpr unsigned version = 1;
inline constexpr std::size_t size_at = 5, checksum_at = 9, header_size = 13;
inline constexpr char text_end = '\xff';  // No UTF-8 holds it.
inline constexpr int block_side = 256, max_side = 1 << 22, max_depth = 100;
inline constexpr std::size_t mask_bits = 56, max_values = 1U << 25;
inline constexpr std::uint32_t number_mask = turn_120 - 1, long_run = 31, flags_follow = 1;
inline constexpr std::array<double, 8> powers_of_ten{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};

enum Section : std::uint8_t { strings_section, values_section, cells_section, known_sections };
enum class Tag : std::uint8_t { special, step, unit_step, decimal, text, list, record, change };
enum class Special : std::uint8_t { same, no, yes, integer, real, grid, first_word };
enum class Key : std::uint8_t { word, text, number };
enum class Run : std::uint8_t { empty, repeat, rise, listed, above, stamp, copy, again };

// clang-format off
inline constexpr std::string_view words[]{
    "", "format", "version", "orientation", "width", "height", "tile_width", "tile_height", "origin", "mode",
    "render_order", "properties", "starts", "goals", "coins", "springs", "teleports", "gates", "moving_platforms",
    "tilesets", "layers", "collision", "type", "id", "name", "class", "groups", "offset", "visible", "opacity",
    "parallax", "draw_order", "objects", "rows", "boxes", "shapes", "kind", "shape", "gid", "bounds", "position",
    "size", "rotation", "points", "outline", "closed", "cell", "object", "first_gid", "image", "image_size", "columns",
    "tile_count", "tiles", "animation", "tile", "duration", "property_types", "tilec-level", "orthogonal", "platformer",
    "top-down", "scenery", "right-down", "topdown", "rectangle", "polygon", "polyline", "point", "ellipse", "solid",
    "platform", "hazard", "ladder", "color", "file", "background", "margin", "spacing", "probability", "wang_sets",
    "colors", "group", "repeat", "index", "transparent", "speed", "start", "goal", "true"};
// clang-format on
inline constexpr std::size_t word_count = std::size(words);

constexpr std::uint64_t unzigzag(std::uint64_t bits) {
    return (bits >> 1) ^ (0 - (bits & 1));
}

inline std::uint64_t little_endian(std::string_view bytes) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    return value;
}

// zlib's CRC-32, eight bytes a step.
inline std::uint32_t checksum(std::string_view bytes) {
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, 8> made{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t crc = byte;
            for (auto& table : made) {
                for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
                table[byte] = crc;
            }
        }
        return made;
    }();
    std::uint32_t crc = ~0U;
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) {
        const auto term = [&](std::size_t i, std::uint32_t carried) {
            return tables[7 - i][(static_cast<std::uint8_t>(bytes[i]) ^ carried) & 255];
        };
        crc = term(4, 0) ^ term(5, 0) ^ term(6, 0) ^ term(7, 0) ^ term(0, crc) ^ term(1, crc >> 8) ^
              term(2, crc >> 16) ^ term(3, crc >> 24);
    }
    for (const char byte : bytes) crc = (crc >> 8) ^ tables[0][(crc ^ static_cast<std::uint8_t>(byte)) & 255];
    return ~crc;
}

// Reads front to back. Once it has failed it gives zeros, so callers need check only at the end.
class Bytes {
public:
    explicit Bytes(std::string_view bytes) : next_{bytes.data()}, end_{bytes.data() + bytes.size()} {}

    std::size_t left() const { return static_cast<std::size_t>(end_ - next_); }
    bool failed() const { return failed_; }
    bool used_up() const { return !failed_ && next_ == end_; }
    bool require(bool condition) {
        if (!condition) next_ = end_, failed_ = true;
        return condition;
    }

    std::uint32_t byte() { return require(next_ != end_) ? static_cast<std::uint8_t>(*next_++) : 0; }
    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (int shift = 0; require(shift < 63); shift += 7) {
            const std::uint64_t bits = byte();
            value |= (bits & 127) << shift;
            if (bits < 128) return value;
        }
        return 0;
    }
    std::string_view take(std::uint64_t count) {
        if (!require(count <= left())) return {};
        next_ += count;
        return {next_ - count, static_cast<std::size_t>(count)};
    }

private:
    const char *next_, *end_;
    bool failed_ = false;
};

// Memory for values and generated text, at addresses that never change.
class Store {
public:
    Value* take(std::size_t count) {
        if (count > left_) {
            left_ = (std::max)(count, std::clamp<std::size_t>(taken_, 1024, 65536));
            next_ = pages_.emplace_back(std::make_unique<Value[]>(left_)).get();
        }
        taken_ += count;
        left_ -= count;
        next_ += count;
        return next_ - count;
    }
    std::size_t taken() const { return taken_; }
    Value keep(std::string text) { return Value::of_text(texts_.emplace_front(std::move(text))); }

private:
    std::vector<std::unique_ptr<Value[]>> pages_;
    std::forward_list<std::string> texts_;
    Value* next_ = nullptr;
    std::size_t left_ = 0, taken_ = 0;
};

using Sections = std::array<std::string_view, known_sections>;

inline bool is_compressed(std::string_view file) {
    const std::uint64_t start = little_endian(file.substr(0, 2));
    return start == 0xda78 || start == 0x9c78 || start == 0x0178 || start == 0x8b1f || start == 0xb528;
}

// Checks the header and finds the sections.
inline Error open(std::string_view file, Sections& sections) {
    if (is_compressed(file)) return Error::compressed;
    if (file.substr(0, magic.size()) != magic.substr(0, file.size())) return Error::not_a_level;
    if (file.size() < header_size) return Error::cut_off;
    const std::uint64_t its_version = little_endian(file.substr(magic.size(), 1));
    if (its_version != version) return its_version > version ? Error::newer_version : Error::altered;
    const std::uint64_t size = little_endian(file.substr(size_at, 4));
    if (size != file.size()) return size > file.size() ? Error::cut_off : Error::too_long;
    if (little_endian(file.substr(checksum_at, 4)) != checksum(file.substr(header_size))) return Error::altered;

    Bytes in{file.substr(header_size)};
    while (in.left() > 0) {
        const std::uint64_t id = in.varint();
        const std::string_view content = in.take(in.varint());
        if (id < known_sections) sections[static_cast<std::size_t>(id)] = content;
    }
    return in.failed() ? Error::malformed : Error::none;
}

constexpr int blocks_along(int cells) {
    return (cells + block_side - 1) / block_side;
}

// Calls `visit(index, area)` for each block of a grid that has a part in `wanted`.
template <class Visit>
void for_each_block(int width, int height, Area wanted, Visit&& visit) {
    const Area whole{0, 0, width, height}, part = wanted.intersected(whole);
    if (part.empty()) return;
    const auto columns = static_cast<std::size_t>(blocks_along(width));
    for (int row = part.y / block_side; row < blocks_along(part.y + part.height); ++row)
        for (int column = part.x / block_side; column < blocks_along(part.x + part.width); ++column)
            visit(static_cast<std::size_t>(row) * columns + static_cast<std::size_t>(column),
                  whole.intersected({column * block_side, row * block_side, block_side, block_side}));
}

// Turns the values section into a tree. A value that repeats shares the memory of the first.
class ValueReader {
public:
    ValueReader(const Sections& sections, Store& store)
        : in_{sections[values_section]}, cells_{sections[cells_section]}, store_{store} {
        for (std::string_view rest = sections[strings_section]; !rest.empty();) {
            const std::size_t end = rest.find(text_end);
            if (!in_.require(end != std::string_view::npos && texts_.size() < max_values)) break;
            texts_.push_back(Value::of_text(rest.substr(0, end)));
            rest.remove_prefix(end + 1);
        }
        latest_.resize(1 + word_count + texts_.size());
    }

    // Nothing if the section is malformed.
    Value root() {
        unit_ = in_.varint();
        const Value level = read({}, 0);
        return in_.used_up() && cells_.used_up() && level.kind() == Kind::record ? level : Value{};
    }

private:
    Value read(Value base, int depth) {
        const std::uint64_t head = in_.varint(), number = head >> 3;
        if (depth > max_depth) return fail();
        switch (static_cast<Tag>(head & 7)) {
        case Tag::special: return special(number, base);
        case Tag::step: return stepped(base, unzigzag(number));
        case Tag::unit_step: return stepped(base, unzigzag(number) * unit_);
        case Tag::decimal: return decimal(number);
        case Tag::text: return text(text_index(number));
        case Tag::list: return list(number, depth);
        case Tag::record: {
            const Value keys = shape(number);
            return record(keys, in_.varint(), depth);
        }
        case Tag::change: break;
        }
        return base.kind() == Kind::record ? record(base.keys(), number, depth) : changed_list(base, number, depth);
    }

    Value special(std::uint64_t number, Value base) {
        if (number >= static_cast<unsigned>(Special::first_word))
            return word(number - static_cast<unsigned>(Special::first_word));
        switch (static_cast<Special>(number)) {
        case Special::same: return same(base);
        case Special::no: return Value::of_boolean(false);
        case Special::yes: return Value::of_boolean(true);
        case Special::integer: return Value::of_integer(static_cast<std::int64_t>(little_endian(in_.take(8))));
        case Special::real: {
            const std::uint64_t bits = little_endian(in_.take(8));
            double real = 0;
            std::memcpy(&real, &bits, sizeof real);
            return (~bits >> 52 & 0x7ff) != 0 ? Value::of_real(real) : fail();  // Not infinite, nor NaN.
        }
        default: return grid();
        }
    }

    static Value stepped(Value base, std::uint64_t step) {
        return Value::of_integer(static_cast<std::int64_t>(static_cast<std::uint64_t>(base.integer()) + step));
    }
    static Value decimal(std::uint64_t number) {
        const auto digits = static_cast<std::int64_t>(unzigzag(number >> 3));
        return Value::of_real(static_cast<double>(digits) / powers_of_ten[number & 7]);
    }
    Value same(Value base) { return base.exists() ? base : fail(); }
    Value word(std::uint64_t index) { return index < word_count ? Value::of_text(words[index]) : fail(); }
    std::uint64_t text_index(std::uint64_t number) { return number == 0 ? texts_used_++ : number - 1; }
    Value text(std::uint64_t index) { return index < texts_.size() ? texts_[static_cast<std::size_t>(index)] : fail(); }

    Value list(std::uint64_t count, int depth) {
        if (count > in_.left() || !has_room(count)) return fail();
        Value* const items = store_.take(static_cast<std::size_t>(count));
        for (std::size_t i = 0; i < count; ++i) items[i] = read(i > 0 ? items[i - 1] : Value{}, depth + 1);
        return Value::of_items(Kind::list, items, static_cast<std::size_t>(count));
    }

    Value member(Value base, std::size_t index, std::uint64_t mask, int depth) {
        return index >= mask_bits || (mask >> index & 1) != 0 ? read(base, depth + 1) : same(base);
    }

    Value changed_list(Value base, std::uint64_t mask, int depth) {
        if (base.kind() != Kind::list || !has_room(base.size())) return fail();
        Value* const items = store_.take(base.size());
        for (std::size_t i = 0; i < base.size(); ++i) items[i] = member(base[i], i, mask, depth);
        return Value::of_items(Kind::list, items, base.size());
    }

    Value record(Value keys, std::uint64_t mask, int depth) {
        if (!has_room(keys.size() + 1)) return fail();
        Value* const items = store_.take(keys.size() + 1) + 1;
        items[-1] = keys;
        const auto latest = [&](std::size_t i) -> Value& {
            return latest_[static_cast<std::size_t>(keys.end()[i].integer(not_remembered))];
        };
        for (std::size_t i = 0; i < keys.size(); ++i) items[i] = latest(i);
        for (std::size_t i = 0; i < keys.size(); ++i)
            items[i] = member(items[i].exists() || i == 0 ? items[i] : items[i - 1], i, mask, depth);
        for (std::size_t i = 0; i < keys.size(); ++i) latest(i) = items[i];
        latest_[not_remembered] = {};
        return Value::of_items(Kind::record, items, keys.size());
    }

    // A list of keys. Each key's place in `latest_` lies after the list's end.
    Value shape(std::uint64_t number) {
        if (number > 0) return number <= shapes_.size() ? shapes_[static_cast<std::size_t>(number - 1)] : fail();
        const std::uint64_t count = in_.varint();
        if (count > in_.left() || !has_room(2 * count)) return fail();
        Value* const keys = store_.take(static_cast<std::size_t>(2 * count));
        std::uint64_t word_index = 0, id = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t head = in_.varint(), step = head >> 2;
            if (static_cast<Key>(head & 3) == Key::word) {
                keys[i] = word(word_index += unzigzag(step));
                keys[count + i] = stepped({}, 1 + word_index);
            } else if (static_cast<Key>(head & 3) == Key::text) {
                const std::uint64_t index = text_index(step);
                keys[i] = text(index);
                keys[count + i] = stepped({}, 1 + word_count + index);
            } else if (in_.require(static_cast<Key>(head & 3) == Key::number)) {
                keys[i] = store_.keep(std::to_string(id += unzigzag(step)));
            }
            if (in_.failed()) return {};
        }
        return shapes_.emplace_back(Value::of_items(Kind::list, keys, static_cast<std::size_t>(count)));
    }

    Value grid() {
        const std::uint64_t width = in_.varint(), height = in_.varint();
        if (width > max_side || height > max_side) return fail();
        const std::size_t blocks =
            Area{0, 0, blocks_along(static_cast<int>(width)), blocks_along(static_cast<int>(height))}.count();
        if (blocks > cells_.left() || !has_room(2 + blocks)) return fail();
        Value* const items = store_.take(2 + blocks);
        items[0] = stepped({}, width);
        items[1] = stepped({}, height);
        for (std::size_t i = 0; i < blocks; ++i) items[2 + i] = Value::of_text(cells_.take(cells_.varint()));
        return Value::of_items(Kind::grid, items, 2 + blocks);
    }

    bool has_room(std::uint64_t count) const { return !in_.failed() && store_.taken() + count <= max_values; }
    Value fail() {
        in_.require(false);
        return {};
    }

    static constexpr std::int64_t not_remembered = 0;  // The place in `latest_` of keys that are numbers.

    Bytes in_, cells_;
    Store& store_;
    std::vector<Value> texts_, shapes_;
    std::vector<Value> latest_;  // The last value under each key: `not_remembered`, the words, then the texts.
    std::uint64_t unit_ = 1, texts_used_ = 0;
};

// The stride of stamps, once a gid has been read below the cell `above`.
constexpr std::uint32_t next_stride(std::uint32_t stride, std::uint32_t gid, std::uint32_t above) {
    return above != 0 && gid - above - 2 < 255 ? gid - above : stride;
}

// Turns one block's runs into cells.
class BlockReader {
public:
    BlockReader(std::string_view bytes, Area block, std::uint32_t* cells)
        : in_{bytes}, cells_{cells}, width_{static_cast<std::size_t>(block.width)}, count_{block.count()},
          palette_(1 + (std::min)(bytes.size(), count_)) {}

    bool read() {
        std::uint64_t distance = 2 * width_;
        while (in_.left() > 0) {
            const unsigned head = in_.byte();
            const std::uint64_t stated = (head >> 3) + 1 + (head >> 3 == long_run ? in_.varint() : 0);
            if (stated > count_ - at_) return false;
            const auto length = static_cast<std::size_t>(stated);
            switch (static_cast<Run>(head & 7)) {
            case Run::empty: fill<0>(length, 0); break;
            case Run::repeat: fill<0>(length, gid(at_)); break;
            case Run::rise: fill<1>(length, gid(at_)); break;
            case Run::listed:
                for (std::size_t i = at_; i < at_ + length; ++i) cells_[i] = gid(i);
                break;
            case Run::above: copy(length, width_, 0); break;
            case Run::stamp: copy(length, width_, stride_); break;
            case Run::copy: distance = in_.varint(); [[fallthrough]];
            case Run::again: copy(length, distance, 0); break;
            }
            at_ += length;
        }
        std::fill(cells_ + at_, cells_ + count_, 0);
        return !in_.failed();
    }

private:
    // Most runs are short, and their lengths hard to predict. So they are written a batch at a time, past their end
    // where there is room: later runs overwrite the excess.
    using Batch = std::array<std::uint32_t, 8>;
    static constexpr std::size_t batch_size = Batch{}.size();

    bool has_room(std::size_t length) const { return at_ + length + batch_size <= count_; }

    template <std::uint32_t Step>
    void fill(std::size_t length, std::uint32_t first) {
        std::uint32_t* const to = cells_ + at_;
        if (!has_room(length)) {
            for (std::size_t i = 0; i < length; ++i, first += Step) to[i] = first;
            return;
        }
        for (std::size_t i = 0; i < length; i += batch_size, first += Step * batch_size)
            for (std::uint32_t j = 0; j < batch_size; ++j) to[i + j] = first + Step * j;
    }

    void copy(std::size_t length, std::uint64_t distance, std::uint32_t added) {
        if (!in_.require(distance > 0 && distance <= at_)) return;
        std::uint32_t* const to = cells_ + at_;
        const std::uint32_t* const from = to - distance;
        if (distance < batch_size || !has_room(length)) {
            for (std::size_t i = 0; i < length; ++i) to[i] = from[i] + added;
            return;
        }
        for (std::size_t i = 0; i < length; i += batch_size) {
            Batch batch;
            std::memcpy(batch.data(), from + i, sizeof batch);
            for (std::size_t j = 0; j < batch_size; ++j) to[i + j] = batch[j] + added;
        }
    }

    std::uint32_t gid(std::size_t at) {
        const std::uint64_t code = in_.varint();
        const std::uint32_t gid = (code & 1) != 0                  ? new_gid(code)
                                  : in_.require(code / 2 < known_) ? palette_[code / 2]
                                                                   : 0;
        if (at >= width_) stride_ = next_stride(stride_, gid, cells_[at - width_]);
        return gid;
    }

    std::uint32_t new_gid(std::uint64_t code) {
        std::uint32_t flags = 0;
        if (code == flags_follow) {
            flags = in_.byte() << 28;
            code = in_.varint();
        }
        const auto number = static_cast<std::uint32_t>(palette_[known_ - 1] + unzigzag(code >> 1)) & number_mask;
        return palette_[known_++] = flags | number;
    }

    Bytes in_;
    std::uint32_t* cells_;
    std::size_t width_, count_, at_ = 0, known_ = 1;
    std::vector<std::uint32_t> palette_;  // Each new gid takes a byte and a cell, so it cannot overflow.
    std::uint32_t stride_ = 0;
};

// Writes the cells that a grid has in `wanted` to `out`, which stands for all of `wanted`. The grid's first cell is
// column `left` of row `top`.
inline bool read_grid(Value grid, int left, int top, Area wanted, std::uint32_t* out) {
    if (grid.kind() != Kind::grid) return !grid.exists();
    const int width = static_cast<int>(grid[0].integer()), height = static_cast<int>(grid[1].integer());
    const Area common = wanted.intersected({left, top, width, height});
    if (common.empty()) return true;
    const Area part{common.x - left, common.y - top, common.width, common.height};
    std::vector<std::uint32_t> scratch;
    bool is_valid = true;
    for_each_block(width, height, part, [&](std::size_t index, Area block) {
        const Area used = block.intersected(part);
        const auto decode = [&](std::uint32_t* cells) {
            is_valid &= BlockReader{grid[2 + index].text(), block, cells}.read();
        };
        std::uint32_t* const to =
            out + std::ptrdiff_t{used.y + top - wanted.y} * wanted.width + (used.x + left - wanted.x);
        if (used.count() == block.count() && block.width == wanted.width) return decode(to);
        if (scratch.size() < block.count()) scratch.resize(block.count());
        decode(scratch.data());
        const std::uint32_t* const from = scratch.data() + (used.y - block.y) * block.width + (used.x - block.x);
        for (std::ptrdiff_t y = 0; y < used.height; ++y)
            std::copy_n(from + y * block.width, used.width, to + y * wanted.width);
    });
    return is_valid;
}

// False if `work` ran out of memory. Where exceptions are switched off, the standard library ends the program instead.
template <class Work>
bool try_allocating(Work&& work) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work();
    } catch (const std::bad_alloc&) {
        return false;
    }
#else
    work();
#endif
    return true;
}

// A size or a position, kept where sums of two cannot overflow.
inline int small(Value value) {
    return static_cast<int>(std::clamp<std::int64_t>(value.integer(), -(1 << 29), 1 << 29));
}

}  // namespace format

// What a gid stands for.
struct Tile {
    Value tileset;           // Empty if the gid is 0 or below every tileset.
    Value data;              // Its class, properties, animation and shapes, if it has any.
    std::uint32_t id = 0;    // Within the tileset.
    std::string_view image;  // A path from the level's folder.
    Area pixels;             // Within that image.
};

// Once loaded it never changes, so any number of threads may read it.
class Level {
public:
    // Keeps a copy of the bytes. After an error the level is empty.
    [[nodiscard]] Error load(const void* data, std::size_t size) {
        *this = Level{};
        Error error = Error::none;
        const bool had_memory = format::try_allocating([&] {
            bytes_.assign(static_cast<const char*>(data), static_cast<const char*>(data) + size);
            format::Sections sections;
            error = format::open({bytes_.data(), size}, sections);
            if (error == Error::none) root_ = format::ValueReader{sections, store_}.root();
        });
        if (root_.exists()) return Error::none;
        *this = Level{};
        return !had_memory ? Error::out_of_memory : error != Error::none ? error : Error::malformed;
    }

    // Any field of the JSON level: level["properties"], level["starts"][0], level["collision"]["boxes"].
    Value operator[](std::string_view key) const { return root_[key]; }
    Value root() const { return root_; }

    // The first layer of that name.
    Value layer(std::string_view name) const {
        for (const Value each : root_["layers"])
            if (each["name"].text() == name) return each;
        return {};
    }

    // The columns and rows of the level. They start at 0, unless the map is infinite.
    Area area() const {
        return {format::small(root_["origin"][0]), format::small(root_["origin"][1]), format::small(root_["width"]),
                format::small(root_["height"])};
    }

    // Fills `out`, of `wanted.count()` cells, from a tile layer or from level["collision"], top row first. Only the
    // blocks that `wanted` touches are decoded. Cells outside the level are 0.
    [[nodiscard]] Error read_cells(Value layer, Area wanted, std::uint32_t* out) const {
        const Area whole = area();
        const Value rows = layer["rows"];
        const Area covered = wanted.intersected({whole.x, whole.y, format::small(rows[0]), format::small(rows[1])});
        if (covered.count() < wanted.count()) std::fill_n(out, wanted.count(), 0);
        bool is_valid = true;
        const bool had_memory = format::try_allocating([&] {
            for_each_grid(layer,
                          [&](Value grid, Area at) { is_valid &= format::read_grid(grid, at.x, at.y, wanted, out); });
        });
        return !had_memory ? Error::out_of_memory : is_valid ? Error::none : Error::malformed;
    }

    // The same in a vector. It is empty after an error, and if `wanted` has more than `max_cells`. A small infinite map
    // can have such an area(), if its chunks are far apart: walk it with for_each_area.
    std::vector<std::uint32_t> cells(Value layer, Area wanted) const {
        std::vector<std::uint32_t> out;
        if (std::int64_t{wanted.width} * wanted.height > max_cells ||
            !format::try_allocating([&] { out.resize(wanted.count()); }) ||
            read_cells(layer, wanted, out.data()) != Error::none)
            return {};
        return out;
    }
    std::vector<std::uint32_t> cells(Value layer) const { return cells(layer, area()); }

    // Calls `visit(area)` for each rectangle in which the layer stores cells. All its other cells are 0.
    template <class Visit>
    void for_each_area(Value layer, Visit&& visit) const {
        for_each_grid(layer, [&](Value, Area at) { visit(at); });
    }

    // Searches the tilesets, so keep the answer rather than ask for every cell of every frame.
    Tile tile(std::uint32_t gid) const {
        const std::uint32_t number = gid & format::number_mask;
        Tile found;
        for (const Value tileset : root_["tilesets"])
            if (number > 0 && tileset["first_gid"].integer() <= number) found.tileset = tileset;
        if (!found.tileset.exists()) return found;
        const Value set = found.tileset;
        found.id = number - static_cast<std::uint32_t>(set["first_gid"].integer());
        found.data = set["tiles"][std::to_string(found.id)];
        found.image = found.data["image"].text(set["image"].text());
        found.pixels = found.data["image"].exists() ? own_pixels(found.data) : sheet_pixels(set, found.id);
        return found;
    }

private:
    template <class Visit>
    void for_each_grid(Value layer, Visit&& visit) const {
        const auto visit_at = [&](Value grid, Value origin) {
            using format::small;
            if (grid.exists()) visit(grid, Area{small(origin[0]), small(origin[1]), small(grid[0]), small(grid[1])});
        };
        visit_at(layer["rows"], root_["origin"]);
        for (const Value chunk : layer["chunks"]) visit_at(chunk["rows"], chunk["origin"]);
    }

    static Area own_pixels(Value tile) {
        using format::small;
        const Value part = tile["part"], size = tile["image_size"];
        if (part.exists()) return {small(part[0]), small(part[1]), small(part[2]), small(part[3])};
        return {0, 0, small(size[0]), small(size[1])};
    }

    static Area sheet_pixels(Value set, std::uint32_t id) {
        using format::small;
        const std::int64_t columns = (std::max)(small(set["columns"]), 1);
        const int width = small(set["tile_width"]), height = small(set["tile_height"]);
        const auto start = [&](std::int64_t index, int size) {
            return static_cast<int>(small(set["margin"]) + index * (size + small(set["spacing"])));
        };
        return {start(id % columns, width), start(id / columns, height), width, height};
    }

    std::vector<char> bytes_;
    format::Store store_;
    Value root_;
};

}  // namespace tlvl
