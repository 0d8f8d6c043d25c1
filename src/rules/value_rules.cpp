#include "base/text.hpp"
#include "level/vocabulary.hpp"
#include "rules/owners.hpp"
#include "rules/rules.hpp"

#include <fmt/core.h>

namespace tilec {
namespace {

bool is_allowed(const Property& property, const EnumType& type) {
    if (const auto* number = std::get_if<std::int64_t>(&property.value)) {
        const std::int64_t count = std::ssize(type.values);
        return *number >= 0 && *number < (type.flags ? std::int64_t{1} << std::min<std::int64_t>(count, 32) : count);
    }
    const std::string text = property.text();
    const auto is_value = [&](std::string_view name) { return std::ranges::count(type.values, name) > 0; };
    return text.empty() || (type.flags ? std::ranges::all_of(split(text, ','), is_value) : is_value(text));
}

bool is_numeric(PropertyType type) {
    return type == PropertyType::integer || type == PropertyType::real;
}

// `declared` is the class whose members the properties are, if there is one.
void check_types(const Project& project, const Owner& owner, const Properties& properties, const ClassType* declared,
                 FindingsLog& log) {
    for (const Property& property : properties) {
        if (property.origin == Origin::from_class || property.origin == Origin::from_tile) continue;
        const Property* member = declared ? find_property(declared->members, property.name) : nullptr;
        if (member && member->name != property.name) member = nullptr;
        const std::string& type_name =
            property.custom_type.empty() && member ? member->custom_type : property.custom_type;
        if (member && member->type != property.type && !(is_numeric(member->type) && is_numeric(property.type))) {
            log.add({Code::value_invalid, owner.at(property),
                     fmt::format("property {} is of type {}, but class {} declares it as {}", quote(property.name),
                                 name_of(property.type), quote(declared->name), name_of(member->type)),
                     "Reset the property in Tiled, and give it its value again."},
                    owner.culprit());
        } else if (const auto* parts = std::get_if<Properties>(&property.value)) {
            check_types(project, owner, *parts, project.find_class(type_name, Use::property), log);
        } else if (const EnumType* type = type_name.empty() ? nullptr : project.find_enum(type_name);
                   type && !is_allowed(property, *type)) {
            log.add({Code::value_invalid, owner.at(property),
                     fmt::format("property {} is {}, which enum {} does not allow", quote(property.name),
                                 quote(property.text()), quote(type->name)),
                     fmt::format("Choose among: {}.", join(type->values, ", "))},
                    owner.culprit());
        }
    }
}

// The word of `words` that `text` is a misspelling of. A plural counts as another word.
std::optional<std::string_view> misspelling_of(std::string_view text, std::span<const std::string_view> words,
                                               std::size_t most_edits) {
    for (const std::string_view word : words) {
        // Typing errors are rare in the first letter, and this test skips the comparison for nearly every word.
        if (text.size() + most_edits < word.size() || text.size() > word.size() + most_edits ||
            to_lower(text[0]) != word[0])
            continue;
        const bool is_plural = text.size() == word.size() + 1 && to_lower(text.back()) == 's';
        if (!is_plural && edit_distance(text, word) <= most_edits && look_up(text).empty()) return word;
    }
    return std::nullopt;
}

// What is wrong with a property tilec.KEY, if anything.
std::optional<std::string> fault_in(const Property& property, const std::string& key, Use use,
                                    const IsScriptCode& is_script_code) {
    const std::string value = to_lower(trim(property.text()));
    const auto unless = [](bool is_right, std::string remedy) {
        return is_right ? std::nullopt : std::optional{std::move(remedy)};
    };
    if (key == "ignore")
        return unless(use != Use::map && use != Use::tileset, "It belongs on a layer, an object or a tile.");
    if (key == "mode" || key == "edges") {
        if (use != Use::map) return "It belongs on the map itself.";
        if (key == "edges") return unless(value == "wall", "Its only value is wall; tilec.toml sets each edge.");
        return unless(from_name<Mode>(value).has_value(), "Choose among: " + join(names_of<Mode>, ", ") + '.');
    }
    if (const Rule* rule = find_rule(key); rule || is_script_code(key)) {
        if (rule && rule->is_fatal) return "This rule cannot be regraded.";
        return unless(grade_of(property).has_value(), "Choose among: " + join(names_of<Severity>, ", ") + '.');
    }
    return fmt::format("Did you mean 'tilec.{}'?",
                       nearest(key, spellings("ignore", "mode", "edges", nearest_rule(key))));
}

void check_own_property(const Owner& owner, const Property& property, const IsScriptCode& is_script_code,
                        FindingsLog& log) {
    constexpr std::string_view prefix = "tilec.";
    const std::string_view name = property.name;
    if (!equal_ignoring_case(name.substr(0, prefix.size()), prefix) || property.text().empty()) return;
    if (auto remedy = fault_in(property, to_lower(name.substr(prefix.size())), owner.use, is_script_code))
        log.add({Code::near_miss, owner.at(property),
                 fmt::format("the property {} = {} has no effect", quote(name), quote(property.text())),
                 std::move(*remedy)},
                owner.culprit());
}

void check_spelling(const Owner& owner, const IsScriptCode& is_script_code, FindingsLog& log) {
    constexpr auto kinds = spellings("solid", "platform", "hazard", "ladder");
    constexpr auto classes = spellings("solid", "platform", "hazard", "teleport", "moving-platform");
    constexpr auto collision = spellings("collision");
    const auto complain = [&](const Location& where, std::string_view what, std::string_view text,
                              std::string_view word) {
        log.add({Code::near_miss, where, fmt::format("{} {} means nothing to tilec", what, quote(text)),
                 fmt::format("Did you mean '{}'?", word)},
                owner.culprit());
    };
    if (const auto word = misspelling_of(owner.class_name, classes, 1))
        complain({owner.file, owner.line}, "the class", owner.class_name, *word);
    if (owner.use == Use::layer)
        if (const auto word = misspelling_of(owner.layer->name, collision, 1);
            word && std::isalpha(static_cast<unsigned char>(owner.layer->name.back())) != 0)
            complain({owner.file, owner.line}, "the layer name", owner.layer->name, *word);
    for (const Property& property : owner.properties) {
        if (property.origin == Origin::from_tile) continue;
        check_own_property(owner, property, is_script_code, log);
        if (const auto word = misspelling_of(property.name, spellings("solid"), 1);
            word && owner.use == Use::tile && property.is_true())
            complain(owner.at(property), "the property", property.name, *word);
        if (const auto word = misspelling_of(property.name, collision, 1))
            complain(owner.at(property), "the property", property.name, *word);
        if (equal_ignoring_case(property.name, collision[0]))
            if (const auto word = misspelling_of(property.text(), kinds, 2))
                complain(owner.at(property), "collision =", property.text(), *word);
    }
}

}  // namespace

void check_values(const Map& map, const IsScriptCode& is_script_code, FindingsLog& log) {
    const Project& project = *map.project;
    for_each_owner(map, [&](const Owner& owner) {
        if (!project.files.empty())
            check_types(project, owner, owner.properties, project.find_class(owner.class_name, owner.use), log);
        check_spelling(owner, is_script_code, log);
    });
}

}  // namespace tilec
