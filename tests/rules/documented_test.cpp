#include "base/disk.hpp"
#include "base/text.hpp"
#include "level/vocabulary.hpp"
#include "project/settings/keys.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>
#include <set>

using namespace tilec;

namespace {

std::string read_own(const char* name) {
    return system_disk().read(to_path(TILEC_SOURCE_DIR) / name);
}

void gather_keys(const nlohmann::json& schema, const std::string& key, std::set<std::string>& keys) {
    CAPTURE(key);
    CHECK(schema.contains("description"));
    const std::string prefix = key.empty() ? "" : key + '.';
    if (schema.contains("properties"))
        for (const auto& field : schema["properties"].items()) gather_keys(field.value(), prefix + field.key(), keys);
    else if (schema.contains("additionalProperties")) gather_keys(schema["additionalProperties"], prefix + '*', keys);
    else keys.insert(key);
}

// What the page on settings has between backticks.
std::vector<std::string> documented_terms() {
    const std::string page = read_own("docs/settings.md");
    std::vector<std::string> terms;
    for (const std::string_view line : split(page, '\n')) {
        const std::vector<std::string_view> parts = split(line, '`');
        for (std::size_t i = 1; i < parts.size(); i += 2) terms.emplace_back(parts[i]);
    }
    return terms;
}

}  // namespace

TEST_CASE("the schema describes exactly the keys that there are", "[settings]") {
    const auto schema = nlohmann::json::parse(read_own("schemas/settings.schema.json"));
    std::set<std::string> described;
    gather_keys(schema, "", described);
    for (const auto& field : schema["properties"]["zone"]["items"]["properties"].items())
        if (field.key() != "player") described.insert("zone.*." + field.key());
    const std::vector<std::string> keys = setting_keys();
    std::set<std::string> known{keys.begin(), keys.end()};
    known.insert("override");
    CHECK(described == known);
    // An override has `maps`, but neither `override` nor `exclude`.
    CHECK(schema["properties"]["override"]["items"]["properties"].size() + 1 == schema["properties"].size());
}

TEST_CASE("the docs name every key", "[settings]") {
    std::set<std::string> documented;
    for (const std::string& term : documented_terms()) {
        std::vector<std::string_view> parts = split(term, '.');
        std::ranges::replace_if(
            parts, [](std::string_view part) { return to_lower(part) != part; }, "*");
        documented.insert(join(parts, "."));
    }
    for (const std::string& key : setting_keys()) {
        CAPTURE(key);
        const std::string name = key.starts_with("zone.") ? key.substr(key.rfind('.') + 1) : key;
        CHECK((documented.contains(name) || (name != key && documented.contains("player." + name))));
    }
}

TEST_CASE("the docs name every word", "[settings]") {
    std::set<std::string_view> documented;
    for (const std::string& term : documented_terms())
        for (const Word& word : look_up(term)) documented.insert(word.text);
    for (const Word& word : vocabulary()) {
        CAPTURE(word.text);
        CHECK(documented.contains(word.text));
    }
}
