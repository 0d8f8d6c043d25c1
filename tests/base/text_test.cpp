#include "base/names.hpp"
#include "base/text.hpp"

#include <catch2/catch.hpp>

using namespace tilec;

TEST_CASE("a number is the whole text, and finite", "[text]") {
    CHECK(parse_real("-1.5e2") == -150);
    CHECK(parse_integer("32.0") == 32);
    CHECK_FALSE(parse_integer("32.5"));
    CHECK_FALSE(parse_integer("1e30"));
    for (const char* text : {"", "1,5", "24px", "nan", "inf", "1e999"}) CHECK_FALSE(parse_real(text));
}

TEST_CASE("a swap of neighbours is one edit, and letter case is none", "[text]") {
    CHECK(edit_distance("soild", "SOLID") == 1);
    CHECK(edit_distance("", "goal") == 4);
    CHECK(nearest("hazzard", spellings("solid", "hazard", "ladder")) == "hazard");
}

TEST_CASE("users' text cannot steer a terminal, and is not cut inside a character", "[text]") {
    CHECK(printable("caf\xc3\xa9\x1b[2J\xff") == "caf\xc3\xa9\\x1b[2J\\xff");
    CHECK(printable("a\xe2\x80\xae") == "a\\xe2\\x80\\xae");  // NOLINT(misc-misleading-bidirectional)
    for (const char* control : {"\xd8\x9c", "\xe2\x80\x8f", "\xe2\x80\xa8", "\xe2\x81\xa9"})
        CHECK(printable(control).starts_with("\\x"));
    CHECK(printable("\xe2\x80\xa6 \xd7\x90") == "\xe2\x80\xa6 \xd7\x90");
    CHECK(quote(std::string(79, 'a') + "\xc3\xa9") == '\'' + std::string(79, 'a') + "...'");
}
