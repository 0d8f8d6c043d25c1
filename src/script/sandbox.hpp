#pragma once

#include "base/finding.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <lua.hpp>
#include <map>
#include <memory>
#include <string_view>

namespace tilec {

// One Lua state with limits on its steps and memory. It has no libraries until open_libraries gives it some.
//
// This must be linked with Lua's C++ build. That raises errors as exceptions, so they run the destructors of the frames
// that they pass. The C build uses longjmp, which does not.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    static Sandbox& of(lua_State* lua);

    // Every use of Lua happens inside `work`. An error in it comes out as a Failure at the script's line.
    void run(const std::function<void(lua_State*)>& work);
    // Allows so much more from now on. Until then there are no limits.
    void limit(std::int64_t steps, std::int64_t bytes);

    // Pushes the code of a file as a function. `name` is what Lua's messages call it.
    void compile(lua_State* lua, std::string_view code, const std::string& file, const std::string& name);
    // Says that code which is in no file may run from now on.
    void expect_other_code() { has_one_chunk_ = false; }
    // The line that ran last.
    Location place() const { return {file_ ? *file_ : "", line_}; }

    // Each line is a step. These count the work and the memory that C++ code uses for the script.
    void spend(lua_State* lua, std::int64_t steps);
    void reserve(lua_State* lua, std::size_t bytes);

    // Ends the script with an error, by default at `place()`. A pcall can catch it, but no further line will run.
    [[noreturn]] void stop(lua_State* lua, std::string message, std::string remedy,
                           const std::optional<Location>& where = {});
    bool is_stopped() const { return failure_.has_value(); }

    // Tables are numbered as they are made. Unlike its address, a table's number is the same in every run.
    static std::uint64_t number_of_table(lua_State* lua, int index);

private:
    using Clock = std::chrono::steady_clock;

    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
    static void on_line(lua_State* lua, lua_Debug* event);
    Failure lack_of_memory() const;
    Failure failure_from(std::string_view lua_message) const;

    std::int64_t steps_ = 0, most_steps_ = INT64_MAX;
    std::int64_t bytes_ = 0, most_bytes_ = INT64_MAX, allowed_bytes_ = 0;
    Clock::duration allowed_time_{};
    Clock::time_point deadline_ = Clock::time_point::max();
    std::uint64_t tables_ = 0, spendings_ = 0;
    bool is_out_of_memory_ = false, has_one_chunk_ = true;
    std::map<std::string, std::string, std::less<>> files_;  // By their names in Lua.
    const std::string* file_ = nullptr;
    int line_ = 1;
    std::optional<Failure> failure_;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;  // Last, since opening and closing it use the others.
};

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size());
}

// The string at `index`. Anything else but a number is an error in that argument.
inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

// Pushes a function that calls a method of `self`, which must outlive its use. It takes `upvalues` from the stack,
// which the method finds from lua_upvalueindex(1).
template <auto Method, class Self>
void push_method(lua_State* lua, Self* self, int upvalues = 0) {
    lua_pushlightuserdata(lua, self);
    const auto call = [](lua_State* caller) {
        int last = 1;
        while (!lua_isnone(caller, lua_upvalueindex(last + 1))) ++last;
        return (static_cast<Self*>(lua_touserdata(caller, lua_upvalueindex(last)))->*Method)(caller);
    };
    lua_pushcclosure(lua, call, upvalues + 1);
}

}  // namespace tilec
