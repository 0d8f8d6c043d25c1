#include "script/sandbox.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <fmt/core.h>

namespace tilec {
namespace {

// Stands in front of each block of memory that Lua gets.
struct alignas(std::max_align_t) BlockHeader {
    std::uint64_t table_number;
};

// Copying or collecting this much memory takes about as long as one line.
constexpr std::int64_t bytes_per_step = 256;

// Lua does not report the work inside one operation, such as comparing two long strings. So there is a limit on time
// too. It is over ten times what ordinary steps take, so that a slow machine does not meet it.
constexpr std::chrono::nanoseconds time_per_step{500};
constexpr std::uint64_t spendings_per_look_at_clock = 64;

constexpr const char* loop_remedy = "Look for a loop that never ends, or do less work for each map.";
constexpr const char* mistake_remedy = "Fix the script at this line.";

}  // namespace

Sandbox::Sandbox() : lua_{lua_newstate(allocate, this), lua_close} {
    if (!lua_) throw std::bad_alloc{};
    lua_sethook(lua_.get(), on_line, LUA_MASKLINE, 0);
}

Sandbox& Sandbox::of(lua_State* lua) {
    void* self = nullptr;
    lua_getallocf(lua, &self);
    return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    BlockHeader* header = block ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    // For a new block, `old_size` is the type of the value that it is for.
    const auto before = static_cast<std::int64_t>(block ? old_size : 0);
    if (new_size == 0) {
        sandbox.bytes_ -= before;
        std::free(header);
        return nullptr;
    }
    const std::int64_t growth = static_cast<std::int64_t>(std::min<std::uint64_t>(new_size, INT64_MAX)) - before;
    const bool fits = growth <= 0 || growth <= sandbox.most_bytes_ - sandbox.bytes_;
    header = fits ? static_cast<BlockHeader*>(std::realloc(header, sizeof(BlockHeader) + new_size)) : nullptr;
    // After a refusal Lua collects all garbage, and asks once more.
    if (growth > 0) sandbox.is_out_of_memory_ = header == nullptr;
    sandbox.steps_ += (header ? before + growth : sandbox.bytes_) / bytes_per_step;
    if (!header) return nullptr;
    sandbox.bytes_ += growth;
    if (!block && old_size == LUA_TTABLE) header->table_number = ++sandbox.tables_;
    return header + 1;
}

std::uint64_t Sandbox::number_of_table(lua_State* lua, int index) {
    return (static_cast<const BlockHeader*>(lua_topointer(lua, index)) - 1)->table_number;
}

// Lua calls this before each new line, and for each jump backwards.
void Sandbox::on_line(lua_State* lua, lua_Debug* event) {
    Sandbox& sandbox = of(lua);
    sandbox.spend(lua, 1);
    if (!sandbox.has_one_chunk_) {
        lua_getinfo(lua, "S", event);
        const auto found = sandbox.files_.find(std::string_view{event->short_src});
        if (found == sandbox.files_.end()) return;
        sandbox.file_ = &found->second;
    }
    sandbox.line_ = event->currentline;
}

void Sandbox::limit(std::int64_t steps, std::int64_t bytes) {
    steps_ = 0;
    most_steps_ = steps;
    allowed_bytes_ = bytes;
    most_bytes_ = bytes_ + bytes;
    allowed_time_ = steps * time_per_step;
    deadline_ = Clock::now() + allowed_time_;
}

void Sandbox::spend(lua_State* lua, std::int64_t steps) {
    if (is_out_of_memory_ && !failure_) failure_ = lack_of_memory();
    if (failure_) stop(lua, {}, {});
    if (steps > most_steps_ - steps_)
        stop(lua, fmt::format("the script went past its limit of {} steps", most_steps_), loop_remedy);
    steps_ += std::max<std::int64_t>(steps, 0);
    if (++spendings_ % spendings_per_look_at_clock == 0 && Clock::now() > deadline_)
        stop(lua, fmt::format("the script went past its limit of {} seconds", allowed_time_ / std::chrono::seconds{1}),
             loop_remedy);
}

void Sandbox::reserve(lua_State* lua, std::size_t bytes) {
    bytes_ += static_cast<std::int64_t>(bytes);
    if (bytes_ > most_bytes_) lua_gc(lua, LUA_GCCOLLECT);
    is_out_of_memory_ = bytes_ > most_bytes_;
    spend(lua, static_cast<std::int64_t>(bytes) / bytes_per_step);
}

void Sandbox::stop(lua_State* lua, std::string message, std::string remedy, const std::optional<Location>& where) {
    if (!failure_) failure_.emplace(Code::script_error, std::move(message), std::move(remedy), where.value_or(place()));
    lua_pushnil(lua);
    lua_error(lua);
    std::abort();  // lua_error does not return, but is not declared so.
}

void Sandbox::compile(lua_State* lua, std::string_view code, const std::string& file, const std::string& name) {
    // Lua would cut a longer name short.
    const std::string short_name = name.substr(name.size() - std::min<std::size_t>(name.size(), LUA_IDSIZE - 1));
    const std::string& stored = files_[short_name] = file;
    if (file_) has_one_chunk_ = false;
    else file_ = &stored;
    // Only as text: Lua does not verify compiled code, which can therefore do anything.
    if (luaL_loadbufferx(lua, code.data(), code.size(), ('=' + short_name).c_str(), "t") != LUA_OK) lua_error(lua);
}

Failure Sandbox::lack_of_memory() const {
    return {Code::script_error, fmt::format("the script went past its limit of {} MiB of memory", allowed_bytes_ >> 20),
            "Look for a table or string that grows without end.", place()};
}

// Lua starts most messages with "NAME:LINE: ", and adds another such place for each coroutine that the error leaves.
Failure Sandbox::failure_from(std::string_view lua_message) const {
    constexpr std::size_t longest = 1000;
    Location where = place();
    for (std::size_t end = 0; (end = lua_message.find(": ")) != std::string_view::npos;
         lua_message.remove_prefix(end + 2)) {
        const std::string_view prefix = lua_message.substr(0, end);
        const std::size_t colon = prefix.rfind(':');
        const auto file = files_.find(prefix.substr(0, colon));
        const std::int64_t line = parse_integer(prefix.substr(colon + 1)).value_or(0);
        if (file == files_.end() || line < 1 || line > INT32_MAX) break;
        where = {file->second, static_cast<int>(line)};
    }
    return {Code::script_error, std::string{lua_message.substr(0, longest)}, mistake_remedy, where};
}

void Sandbox::run(const std::function<void(lua_State*)>& work) {
    struct Task {
        const std::function<void(lua_State*)>& work;
        int operator()(lua_State* lua) const {
            work(lua);
            return 0;
        }
    } task{work};
    lua_State* const lua = lua_.get();
    push_method<&Task::operator()>(lua, &task);
    const int status = lua_pcall(lua, 0, 0, 0);
    if (failure_) throw Failure{*failure_};
    if (is_out_of_memory_) throw lack_of_memory();
    // This is what Lua makes of an exception that is not its own, and the standard library throws no other here.
    if (status < 0) throw std::bad_alloc{};
    if (status == LUA_OK) return;
    if (lua_type(lua, -1) == LUA_TSTRING) throw failure_from(text_at(lua, -1));
    throw failure_from(fmt::format("the script raised an error that is a {}, not text", luaL_typename(lua, -1)));
}

}  // namespace tilec
