#pragma once

#include "map/image.hpp"
#include "read/source.hpp"
#include "read/tiled/field.hpp"
#include "read/tiled/part_counter.hpp"

#include <forward_list>
#include <tinyxml2.h>

// Includes tinyxml2, so only the readers' own source files include this.
namespace tilec {

using Element = tinyxml2::XMLElement;

// Walks an XML file, and knows the line that it is on.
class XmlFile {
public:
    // The document keeps its own copy of the text, so the source is freed before the cells take their memory.
    // Throws a Failure unless the text is XML whose root element is called `root_name`.
    XmlFile(Source&& taken, std::string_view root_name);

    // Calls `read(root)`, and gives its result the file's problems and any Failure its place.
    template <class Read>
    auto read(Read&& read) {
        try {
            auto result = read(*document_.RootElement());
            result.problems = log_.take();
            return result;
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

    // For an element that holds only one kind of child.
    template <class Visit>
    void children(const Element& element, std::string_view wanted, Visit&& visit) {
        children(element, [&](std::string_view name, const Element& child) {
            if (name == wanted) visit(child);
            else skip(child);
        });
    }

    template <class Visit>
    void fields(const Element& element, Visit&& visit) {
        for (const tinyxml2::XMLAttribute* each = element.FirstAttribute(); each; each = each->Next())
            visit(Field{each->Name(), each->Value(), &log_});
    }

    template <class Target, class... Context>
    void assign_all(const Element& element, Target& target, const Context&... context) {
        fields(element, [&](const Field& field) { assign(target, field, context...); });
    }

    // Logs that the element means nothing in its place.
    void skip(const Element& element);

    // Up to `most`.
    static std::size_t count_children(const Element& element, const char* name, std::size_t most);
    // These are empty if there is none.
    static std::string_view attribute(const Element& element, const char* name);
    std::string_view text(const Element& element);  // Valid as long as the file is.

    void add_properties(const Element& element, Properties& properties);
    Image image(const Element& element);

    int line() const { return line_; }
    const std::string& file() const { return file_; }
    const Path& folder() const { return folder_; }
    PartCounter& counter() { return counter_; }
    ProblemLog& log() { return log_; }

private:
    void parse(const Source& source, std::string_view root_name);
    void skip_after_root(int line);
    Property property(const Element& element);

    std::string file_;
    Path folder_;
    tinyxml2::XMLDocument document_;
    int line_ = 1;
    PartCounter counter_;
    ProblemLog log_{[this] { return Location{file_, line_}; }};
    std::forward_list<std::string> joined_texts_;
};

}  // namespace tilec
