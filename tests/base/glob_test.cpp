#include "base/glob.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

TEST_CASE("patterns match as in .gitignore", "[glob]") {
    const auto [pattern, path, matches] = GENERATE(table<const char*, const char*, bool>({
        {"a.tmx", "deep/er/a.tmx", true},
        {"a.tmx", "aa.tmx", false},
        {"a.tmx", "axtmx", false},
        {"./a.tmx", "a.tmx", true},
        {"./a.tmx", "deep/a.tmx", false},
        {"menus/", "ui/menus/main.tmx", true},
        {"ui/*.tmx", "ui/menus/main.tmx", false},
        {"ui/**/m?in.tmx", "ui/main.tmx", true},
        {"ui/**/m?in.tmx", "ui/a/b/main.tmx", true},
        {"h?hle.tmx", "h\xc3\xb6hle.tmx", true},
        {"h??hle.tmx", "h\xc3\xb6hle.tmx", false},
        {"ui/**", "ui/a/b.tmx", true},
        {"*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", false},
        {"ui\\*", "ui/main.tmx", true},
        {"h\xc3\xb6hle (2)*", "h\xc3\xb6hle (2).tmx", true},
    }));
    CAPTURE(pattern, path);
    CHECK(Glob{pattern}.matches(path) == matches);
}
