#pragma once

#include "level/role_finder.hpp"

namespace tilec {

// Warns of what has a role but is left out of the level, and of shapes that are too small to be meant.
class LeftOut {
public:
    LeftOut(const Map& map, std::vector<RoleProblem>& problems) : map_{map}, problems_{problems} {}

    // Returns false if the subject is left out altogether.
    bool check(const Subject& subject, const Assignment& assignment);

private:
    void check_shapes(const Subject& subject, const Assignment& assignment);
    void report(const Subject& subject, Roles roles, std::string_view cause, std::string_view remedy);

    const Map& map_;
    std::vector<RoleProblem>& problems_;
    std::set<const void*> reported_;  // Layers and shapes, which many subjects share.
};

}  // namespace tilec
