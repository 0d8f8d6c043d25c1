#pragma once

#include "map/image.hpp"
#include "read/field.hpp"
#include "read/source.hpp"
#include "read/tally.hpp"

#include <tinyxml2.h>

// Includes tinyxml2, so only the readers' own source files include this.
namespace tilec {

using Element = tinyxml2::XMLElement;

// Walks an XML file, and knows the line that it is on.
class XmlFile {
public:
    // The document keeps its own copy of the text, so the source is freed before the cells take their memory.
    explicit XmlFile(Source&& taken);

    // Calls `read(root)` if the root is called `name`, and gives any Failure its place.
    template <class Read>
    auto read(std::string_view name, Read&& read) {
        try {
            return read(root(name));
        } catch (Failure& failure) {
            failure.locate({file_, line_});
            throw;
        }
    }

    // Calls `visit(name, child)` for each element directly inside.
    template <class Visit>
    void children(const Element& element, Visit&& visit) {
        for (const Element* child = element.FirstChildElement(); child; child = child->NextSiblingElement()) {
            line_ = child->GetLineNum();
            visit(std::string_view{child->Name()}, *child);
        }
        line_ = element.GetLineNum();
    }

    template <class Visit>
    void children(const Element& element, std::string_view wanted, Visit&& visit) {
        children(element, [&](std::string_view name, const Element& child) {
            if (name == wanted) visit(child);
        });
    }

    template <class Visit>
    static void fields(const Element& element, Visit&& visit) {
        for (const tinyxml2::XMLAttribute* each = element.FirstAttribute(); each; each = each->Next())
            visit(Field{each->Name(), each->Value()});
    }

    template <class Target, class... Context>
    static void assign_all(const Element& element, Target& target, const Context&... context) {
        fields(element, [&](const Field& field) { assign(target, field, context...); });
    }

    // Up to `most`.
    static std::size_t count_children(const Element& element, const char* name, std::size_t most);
    // These are empty if there is none.
    static std::string_view attribute(const Element& element, const char* name);
    static std::string_view text(const Element& element);

    void add_properties(const Element& element, Properties& properties);
    Image image(const Element& element);

    int line() const { return line_; }
    const std::string& file() const { return file_; }
    const Path& folder() const { return folder_; }
    Tally& tally() { return tally_; }

private:
    const Element& root(std::string_view name);
    Property property(const Element& element);

    std::string file_;
    Path folder_;
    tinyxml2::XMLDocument document_;
    int line_ = 1;
    Tally tally_;
};

}  // namespace tilec
