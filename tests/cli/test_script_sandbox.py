"""A script cannot hang tilec, reach outside its folder, or give other results in another run."""

import random

import pytest

from levels import ROOM


def running(game, code):
    """The code is in line 2."""
    (game.folder / "game.lua").write_text(f"function check(map)\n{code}\nend\n", encoding="utf-8")
    return game.level(ROOM).settings('script = "game.lua"')


def fails_with(game, code, words):
    text = running(game, code).text(status=1)
    assert text.startswith("game.lua:2: error: ") and words in text, text


LOOP = "function() while true do end end"
CLOSING = f"local x <close> = setmetatable({{}}, {{__close = {LOOP}}}) while true do end"


@pytest.mark.parametrize("code", [
    "while true do end",
    "::again:: goto again",
    "local function f() return f() end f()",
    f"while true do pcall({LOOP}) end",
    f"pcall({LOOP})",
    "while true do pcall(error) end",
    f"xpcall({LOOP}, {LOOP})",
    f"while true do coroutine.resume(coroutine.create({LOOP})) end",
    CLOSING,
    f"coroutine.wrap(function() {CLOSING} end)()",
    f"table.sort({{1, 2}}, {LOOP})",
    'load("\\n\\n\\nwhile true do end")()',
    'string.find(("a"):rep(100), ("a*"):rep(30) .. "b")',
    'string.gsub(("a"):rep(100), ("a?"):rep(60) .. ("a"):rep(99) .. "b", "")',
    'for _ in ("("):rep(1e6):gmatch("%b()") do end',
    'string.find(("a"):rep(2e7), ("a"):rep(1e7) .. "b", 1, true)',
    "table.move({}, 1, math.maxinteger - 1, 2)",
    "table.sort(setmetatable({}, {__len = function() return 1e9 end}))",
    'local big = ("x"):rep(1e7) while true do local copy = big .. "y" end',
    'while true do print("line") end',
    'while true do io.open("none") end',
])
def test_endless_work_is_stopped(game, code):
    fails_with(game, code, "went past its limit")


@pytest.mark.parametrize("code", [
    "local t = {} for i = 1, 1e12 do t[i] = {i} end",
    'local s = "x" while true do s = s .. s end',
    'local s = ("x"):rep(1e9)',
    'while true do pcall(string.rep, "x", 1e9) end',
    'while true do report(map, "note", "a", "b") end',
])
def test_endless_memory_is_refused(game, code):
    fails_with(game, code, "128 MiB of memory")


@pytest.mark.parametrize("code, words", [
    ("local function f() return 1 + f() end f()", "stack overflow"),
    ("local function f() coroutine.wrap(f)() end f()", "stack overflow"),
    (f"setmetatable({{}}, {{__gc = {LOOP}}})", "__gc is not available"),
    ("table.insert(setmetatable({}, {__len = function() return 1e18 end}), 1, 1)", "__len"),
    ('io.open("out.txt", "w")', "can only read"),
    ('string.format("%p", {})', "%p is not available"),
    ("for _ in pairs{[print] = 1} do end", "has no order"),
    ('string.find("a", "[a")', "malformed pattern"),
    ('require "none"', "there is no none.lua"),
    ('io.open(".")', "it is a folder"),
])
def test_what_is_refused_says_why(game, code, words):
    fails_with(game, code, words)


def test_there_is_no_clock_chance_or_way_out(game):
    running(game, """assert(not (os or debug or package or dofile or loadfile or collectgarbage or math.random))
    assert(not (io.popen or io.write or io.output or string.dump or load("\\27Lua", "", "b")))
    assert(string.rep("", 1e18) == "")""").text(status=0)


@pytest.mark.parametrize("name", ["../secret.txt", "{outside}", "link.txt", "up/secret.txt", "../none.txt"])
def test_files_outside_the_folder_are_not_read(game, tmp_path, name):
    secret = tmp_path / "secret.txt"
    secret.write_text("secret")
    game.folder = game.tilec.folder = tmp_path / "game"
    game.folder.mkdir()
    (game.folder / "link.txt").symlink_to(secret)
    (game.folder / "up").symlink_to(tmp_path)
    fails_with(game, f'pcall(io.open, "{name.format(outside=secret)}")', "outside the folder of the settings")


def test_the_replaced_functions_still_do_their_job(game):
    running(game, """
    local t, seen = {b = 1, a = 1, [2] = 1, [1.5] = 1, [true] = 1, [-1] = 1}, {}
    for key in pairs(t) do seen[#seen + 1] = tostring(key) t[key] = nil t.b = nil end
    assert(table.concat(seen, " ") == "-1 1.5 2 a true" and next(t) == nil)
    t.y, t.x = 1, 2
    local count = 0
    for _ in pairs(t) do for _ in next, t do count = count + 1 end end
    assert(count == 4 and next(t) == "x" and next(t, "x") == "y" and next(t, "y") == nil)
    for key in pairs(setmetatable({}, {__pairs = function() return ipairs{7} end})) do count = key end
    assert(count == 1)

    local list = {}
    for i = 1, 500 do list[i] = {key = i * 7 % 5, i = i} end
    table.sort(list, function(a, b) return a.key < b.key end)
    for i = 2, 500 do assert(list[i - 1].key < list[i].key or list[i - 1].i < list[i].i) end
    table.sort(list, function() return true end)
    local words = {"b", "c", "a"}
    table.sort(words)
    assert(#list == 500 and table.concat(words) == "abc")

    local echo = coroutine.wrap(function(a) return coroutine.yield(a + 1) * 2 end)
    assert(echo(1) == 2 and echo(5) == 10)
    assert(select(2, coroutine.resume(coroutine.create(error), "oops")) == "oops")
    assert(select(2, xpcall(error, function(message) return message .. "!" end, "oops")) == "oops!")
    assert(("%5s %d%%p"):format(setmetatable({}, {__tostring = function() return "x" end}), 3) == "    x 3%p")
    assert(load("return x", "", "t", {x = 4})() == 4)
    local text = ("teleport town.tmx,4,6\\n"):rep(20000)
    assert(select(2, text:gsub("(%w+)%.tmx,(%d+),(%d+)", "%1")) == 20000 and text:match("^(.-)\\n") == text:sub(1, 21))
    """).text(status=0)


def test_any_pattern_can_be_counted(game):
    """Lua's matcher runs after the count of its work, which must cope with all that a pattern can hold."""
    chance = random.Random(1)
    parts = [*"ab.()[]^$%*+-?1", "%a", "%b", "%f", "%1", "[^a]", "[a-b]", "()"]
    patterns = ", ".join('"' + "".join(chance.choices(parts, k=chance.randint(0, 7))) + '"' for _ in range(5000))
    running(game, f"""local matched = 0
    for _, pattern in ipairs{{{patterns}}} do
      local ok, _, count = pcall(string.gsub, "ab(a)[b]1 aab", pattern, "")
      matched = matched + (ok and count or 0)
      pcall(string.find, "aab", pattern, -2)
    end
    assert(matched > 1000)""").text(status=0)


def test_results_depend_neither_on_the_run_nor_on_other_maps(game, tilec):
    running(game, """runs = (runs or 0) + 1
    string.seen = (string.seen or 0) + 1
    local set, words = {}, {runs, string.seen, tostring({}), tostring(print), ("%s"):format(map)}
    for i = 1, 40 do set["key" .. i], set[{i}] = i, -i end
    for _, value in pairs(set) do words[#words + 1] = value end
    report(map, "note", "order", table.concat(words, " "))""")
    names = [f"{index}.tmx" for index in range(6)]
    for name in names:
        game.level(ROOM, file=name)
    messages = {file["findings"][0]["message"] for order, jobs in [(names, 1), (names[::-1], 4), (names[2:3], 1)]
                for file in tilec.report("check", *order, "-j", jobs)}
    assert len(messages) == 1 and messages.pop().startswith("1 1 table: ")
