#pragma once

#include "map/project.hpp"

namespace tilec {

// Copies inherited properties within one file, and limits their total.
class Inheritance {
public:
    explicit Inheritance(const Project& project) : project_{project} {}

    // Gives the members of class values their declared types and their defaults. `folder` is where they were written.
    void complete_values(Properties& properties, const Path& folder);
    void hand_down(Properties& properties, const Properties& weaker, Origin origin);
    // Adds to the limited total.
    void count_copies(std::int64_t count);
    // Long text counts as several properties, since each object gets a copy of it.
    static std::int64_t weight_of(std::string_view text) { return std::ssize(text) / 128; }
    void apply_class(Properties& properties, std::string_view class_name, Use use);

    // For an owner that has no tile or template.
    template <class Owner>
    void resolve(Owner& owner, Use use, const Path& folder) {
        complete_values(owner.properties, folder);
        apply_class(owner.properties, owner.class_name, use);
    }

private:
    const Project& project_;
    std::int64_t handed_down_ = 0;
};

// Completes the defaults of the project's own classes. A member that would make a class contain itself is dropped,
// as Tiled does, and noted among the project's problems.
void complete_classes(Project& project, const Path& folder);

}  // namespace tilec
