#include "read/xml/xml_file.hpp"

#include "base/compression.hpp"
#include "read/text_scan.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace tilec {
namespace {

std::string_view view(const char* text) {
    return text ? text : "";
}

Failure syntax_failure(const tinyxml2::XMLDocument& document, const Source& source) {
    const std::string_view text = trim(source.text());
    const Location where{source.file, std::max(document.ErrorLineNum(), 1)};
    const char* const remedy = "Fix the XML at this line, or restore the file from version control.";
    const tinyxml2::XMLError error = document.ErrorID();
    if (error == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED)
        return {Code::limit_exceeded, "the XML is nested too deeply", "Use fewer groups inside groups.", where};
    if (error == tinyxml2::XML_ERROR_MISMATCHED_ELEMENT)
        return {Code::syntax_error, "the XML element that opens here is closed by the tag of another element", remedy,
                where};
    if (!text.ends_with('>') || error == tinyxml2::XML_ERROR_PARSING)
        return {Code::syntax_error, "the XML element that opens here is never closed; the file may be cut off", remedy,
                where};
    const bool in_attribute = error == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE;
    return {Code::syntax_error, in_attribute ? "an XML attribute is malformed or repeated" : "the XML is malformed",
            remedy, where};
}

// Start tags and attributes, roughly, by the characters that they need.
std::int64_t count_nodes(std::string_view text) {
    std::int64_t count = 0;
    for (std::size_t i = 1; i < text.size(); ++i)
        count += static_cast<int>(text[i] == '=') + static_cast<int>(text[i - 1] == '<' && text[i] != '/');
    return count;
}

// Counts the quoted values in the tag that the text starts with.
std::int64_t count_attributes(std::string_view text) {
    constexpr std::string_view marks = "\"'>";
    std::int64_t count = 0;
    for (std::size_t at = text.find_first_of(marks); at < text.size() && text[at] != '>'; ++count)
        at = text.find_first_of(marks, std::min(text.find(text[at], at + 1), text.size()) + 1);
    return count;
}

// The document takes about a hundred bytes for each tag and attribute, and compares each attribute's name with all
// those before it in its tag. So both are counted first.
void require_few_nodes(const Source& source) {
    const std::string_view text = source.text();
    if (std::ssize(text) > 3 * limits::xml_nodes)
        limits::require(count_nodes(text), limits::xml_nodes, "the number of XML elements and attributes",
                        {source.file, 1});
    for_each_long_span(text, '<', 2 * limits::xml_attributes, [&](std::string_view tag) {
        const std::int64_t attributes = tag.starts_with("<!") ? 0 : count_attributes(tag);
        if (attributes > limits::xml_attributes)
            limits::refuse(attributes, limits::xml_attributes, "the number of attributes of one XML element",
                           {source.file, source.line_at(tag.data())});
    });
}

// tinyxml2 accepts processing instructions only at the very top. Replaces them all with spaces, keeping the lines.
void blank_instructions(std::string& text) {
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string::npos; ++at) {
        const std::string_view rest = std::string_view{text}.substr(at);
        const std::string_view close = rest.starts_with("<!--")        ? "-->"
                                       : rest.starts_with("<![CDATA[") ? "]]>"
                                       : rest.starts_with("<?")        ? "?>"
                                                                       : "";
        if (close.empty()) continue;
        const std::size_t length = rest.find(close, 2);
        if (length == std::string_view::npos) return;
        if (close == "?>")
            for (char& c : std::span{text}.subspan(at, length + close.size())) c = c == '\n' ? c : ' ';
        at += length;
    }
}

}  // namespace

XmlFile::XmlFile(Source&& taken, std::string_view root_name)
    : file_{taken.file}, folder_{to_path(file_).parent_path()} {
    const Source source = std::move(taken);
    require_few_nodes(source);
    parse(source, root_name);
    const Element* root = document_.RootElement();
    if (!root || root->Name() != root_name)
        throw Failure{Code::map_invalid,
                      fmt::format("the file holds {} where a <{}> is needed", root ? quote(root->Name()) : "no element",
                                  root_name),
                      fmt::format("Name a Tiled {} file instead.", root_name),
                      {file_, 1}};
    for (const tinyxml2::XMLNode* extra = root->NextSibling(); extra; extra = extra->NextSibling())
        if (extra->ToElement() || extra->ToText()) skip_after_root(extra->GetLineNum());
    line_ = root->GetLineNum();
}

void XmlFile::parse(const Source& source, std::string_view root_name) {
    const auto parses = [&](std::string_view text) {
        return document_.Parse(text.data(), text.size()) == tinyxml2::XML_SUCCESS;
    };
    if (parses(source.text())) return;
    source.refuse_conflict_markers();
    std::string text{source.text()};
    blank_instructions(text);
    if (parses(text)) return;

    // Tiled stops reading at the end of the root element, so it loads a file with junk after that.
    const Failure failure = syntax_failure(document_, source);
    const std::string end_tag = fmt::format("</{}>", root_name);
    const std::size_t end = text.find(end_tag);
    if (end == std::string::npos || !parses({text.data(), end + end_tag.size()})) throw Failure{failure};
    skip_after_root(1 + count_line_ends({text.data(), end}));
}

void XmlFile::skip_after_root(int line) {
    line_ = line;
    log_.add(Code::element_unknown, fmt::format("all that follows </{}> is ignored", document_.RootElement()->Name()),
             "Remove it, or move it inside.");
}

void XmlFile::skip(const Element& element) {
    line_ = element.GetLineNum();
    log_.add(Code::element_unknown,
             fmt::format("the element {} means nothing in <{}>, so it is ignored with all that it holds",
                         quote(element.Name()), element.Parent()->Value()),
             "Check its spelling, letter case and place, or remove it.");
}

std::size_t XmlFile::count_children(const Element& element, const char* name, std::size_t most) {
    std::size_t count = 0;
    for (const Element* child = element.FirstChildElement(name); child && count < most;
         child = child->NextSiblingElement(name))
        ++count;
    return count;
}

std::string_view XmlFile::attribute(const Element& element, const char* name) {
    return view(element.Attribute(name));
}

std::string_view XmlFile::text(const Element& element) {
    const tinyxml2::XMLNode* node = element.FirstChild();
    if (!node || !node->NextSibling()) return view(node && node->ToText() ? node->Value() : nullptr);
    std::string& joined = joined_texts_.emplace_front();  // Comments and CDATA sections split a text into parts.
    for (; node; node = node->NextSibling())
        if (node->ToText()) joined += node->Value();
    return joined;
}

Property XmlFile::property(const Element& element) {
    counter_.count_value();
    Property property{.line = line_};
    std::string_view type, value;
    fields(element, [&](const Field& field) {
        if (field.name == "name") property.name = field.text;
        else if (field.name == "type") type = field.text;
        else if (field.name == "value" || field.name == "default") value = field.text;
        else if (field.name == "propertytype") property.custom_type = field.text;
    });
    if (type != "class" && type != "list") {
        property.value = std::string{value.empty() ? text(element) : value};
        declare_type(property, type, folder_, &log_);
        children(element, [&](std::string_view, const Element& child) { skip(child); });
        return property;
    }
    Properties parts;
    counter_.nest([&] {
        if (type == "list")
            children(element, "item", [&](const Element& item) { parts.push_back(this->property(item)); });
        else children(element, "properties", [&](const Element& members) { add_properties(members, parts); });
    });
    property.type = type == "list" ? PropertyType::list : PropertyType::class_value;
    property.value = std::move(parts);
    return property;
}

void XmlFile::add_properties(const Element& element, Properties& properties) {
    counter_.count_value(std::ssize(properties));  // A second <properties> has those of the first sorted again.
    children(element, "property", [&](const Element& child) { properties.push_back(property(child)); });
    sort_properties(properties);
}

Image XmlFile::image(const Element& element) {
    Image image{.line = line_};
    fields(element, [&](const Field& field) {
        if (field.name == "source") image.source = FileRef::resolve(field.text, folder_);
        else if (field.name == "width") image.width = std::max(field.any_int(), 0);
        else if (field.name == "height") image.height = std::max(field.any_int(), 0);
        else if (field.name == "trans") image.transparent = field.colour();
        else if (field.name == "format") image.format = field.text;
    });
    children(element, "data", [&](const Element& data) { image.embedded = decode_base64(text(data)); });
    return image;
}

}  // namespace tilec
