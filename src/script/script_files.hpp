#pragma once

#include "base/disk.hpp"
#include "script/sandbox.hpp"
#include "script/script.hpp"

namespace tilec {

// What a script can read: text files below one folder. Each that it asks for is noted in `inputs`.
class ScriptFiles {
public:
    ScriptFiles(const Disk& disk, Path folder, ScriptInputs& inputs)
        : disk_{disk}, folder_{std::move(folder)}, inputs_{inputs} {}

    // Defines io.open, io.lines and require.
    void open_library(lua_State* lua);
    // Pushes the code of a file as a function. The file may be anywhere.
    void compile(lua_State* lua, const Path& file);

private:
    std::optional<Path> find(lua_State* lua, std::string_view name);
    std::string read(lua_State* lua, const Path& file);
    int open(lua_State* lua);
    int lines(lua_State* lua);
    int require(lua_State* lua);

    const Disk& disk_;
    Path folder_;
    ScriptInputs& inputs_;
};

}  // namespace tilec
