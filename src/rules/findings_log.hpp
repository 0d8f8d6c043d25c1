#pragma once

#include "level/provenance.hpp"
#include "rules/catalog.hpp"

#include <map>

namespace tilec {

using Grades = std::map<Code, Severity>;

// What a finding is about. Its properties, and those of its layer, may regrade the finding.
struct Culprit {
    const Layer* layer = nullptr;
    const Properties* properties = nullptr;
    const Object* object = nullptr;

    Culprit() = default;
    Culprit(const Layer* on, const Properties* own = nullptr) : layer{on}, properties{own} {}
    Culprit(const Layer* on, const Object& one) : layer{on}, properties{&one.properties}, object{&one} {}
    Culprit(const MapPart& part)
        : layer{part.layer}, properties{part.object ? &part.object->properties : nullptr}, object{part.object} {}
};

// Takes one file's findings. Grading and switching off happen here and nowhere else.
class FindingsLog {
public:
    // `map` is null for a file that is no map, or that could not be read.
    FindingsLog(const Grades& grades, const Map* map);

    // Returns the severity that the finding was given.
    Severity add(Finding finding, const Culprit& culprit = {});

    // Each with its severity, by file and line.
    Findings finish();

private:
    Severity grade(const Finding& finding, const Culprit& culprit) const;

    const Grades& grades_;
    const Map* map_;
    std::map<const Layer*, const Layer*> groups_;
    Findings findings_;
};

// For people to read: more than a few findings of one code and grade become one, in the place of the first.
Findings fold(const Findings& findings);

// What a property such as `tilec.start-floating = off` says; false means off too.
std::optional<Severity> grade_of(const Property& property);

// "column 2, row 12", and the same for Finding::cell.
std::string place_text(Cell cell);
std::array<int, 2> cell_of(Cell cell);
// "object 7 'north door'", with its class if it has no name.
std::string describe(const Object& object);

}  // namespace tilec
