#include "read/types/classes.hpp"

#include "base/limits.hpp"
#include "read/tiled/field.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {
namespace {

std::int64_t weight(const Properties& properties) {
    std::int64_t total = 0;
    for (const Property& property : properties) {
        total += 1 + Inheritance::weight_of(property.name) + Inheritance::weight_of(property.custom_type);
        if (const auto* members = std::get_if<Properties>(&property.value)) total += weight(*members);
        else if (const auto* text = std::get_if<std::string>(&property.value)) total += Inheritance::weight_of(*text);
        else if (const auto* file = std::get_if<FileRef>(&property.value)) total += Inheritance::weight_of(file->path);
    }
    return total;
}

class ClassCompleter {
public:
    ClassCompleter(Project& project, const Path& folder)
        : project_{project}, folder_{folder}, inheritance_{project}, states_(project.classes.size()) {}

    void complete(std::size_t index, std::int64_t depth) {
        if (states_[index] != State::untouched) return;
        limits::require(depth, limits::nesting, "the depth of classes inside classes");
        states_[index] = State::open;
        ClassType& type = project_.classes[index];
        std::erase_if(type.members, [&](const Property& member) { return closes_cycle(type, member, depth); });
        inheritance_.complete_values(type.members, folder_);
        states_[index] = State::done;
    }

private:
    enum class State : std::uint8_t { untouched, open, done };

    // Completes the classes that the member uses, unless one of them is still being completed.
    bool closes_cycle(const ClassType& owner, const Property& member, std::int64_t depth) {
        const auto* parts = std::get_if<Properties>(&member.value);
        if (!parts) return false;
        if (const ClassType* used = project_.find_class(member.custom_type, Use::property)) {
            const auto index = static_cast<std::size_t>(used - project_.classes.data());
            if (states_[index] == State::open) {
                project_.problems.push_back({Code::project_invalid,
                                             {project_.files.back(), member.line},
                                             fmt::format("member {} makes class {} contain itself, so it is left out",
                                                         quote(member.name), quote(owner.name)),
                                             "Remove the member in Tiled's Custom Types Editor."});
                return true;
            }
            complete(index, depth + 1);
        }
        return std::ranges::any_of(*parts, [&](const Property& part) { return closes_cycle(owner, part, depth); });
    }

    Project& project_;
    const Path& folder_;
    Inheritance inheritance_;
    std::vector<State> states_;
};

}  // namespace

void Inheritance::complete_values(Properties& properties, const Path& folder) {
    for (Property& property : properties) {
        auto* parts = std::get_if<Properties>(&property.value);
        if (!parts) continue;
        const ClassType* type = property.type == PropertyType::class_value
                                    ? project_.find_class(property.custom_type, Use::property)
                                    : nullptr;
        for (Property& part : type ? std::span{*parts} : std::span<Property>{}) {
            const Property* declared = find_exactly(type->members, part.name);
            if (declared && part.type_guessed && convert(part, declared->type, folder))
                part.custom_type = declared->custom_type;
        }
        complete_values(*parts, folder);
        if (type) hand_down(*parts, type->members, Origin::from_class);
    }
}

void Inheritance::hand_down(Properties& properties, const Properties& weaker, Origin origin) {
    if (weaker.empty()) return;
    count_copies(weight(weaker));
    inherit(properties, weaker, origin);
}

void Inheritance::count_copies(std::int64_t count) {
    limits::require(handed_down_ += count, limits::inherited, "the number of inherited properties and points");
}

void Inheritance::apply_class(Properties& properties, std::string_view class_name, Use use) {
    if (const ClassType* type = project_.find_class(class_name, use))
        hand_down(properties, type->members, Origin::from_class);
}

void complete_classes(Project& project, const Path& folder) {
    ClassCompleter completer{project, folder};
    for (std::size_t index = 0; index < project.classes.size(); ++index) completer.complete(index, 0);
}

}  // namespace tilec
