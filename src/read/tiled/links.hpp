#pragma once

#include "map/tileset.hpp"

#include <functional>
#include <map>

namespace tilec {

class StrippedMap;

// What a front end needs from outside its own file.
struct Links {
    std::function<std::shared_ptr<const Template>(const FileRef&)> find_template;
    std::function<std::shared_ptr<const Tileset>(Tileset)> resolve_embedded;
    StrippedMap* stripped = nullptr;  // Holds the cells, if they were stripped from the text.
};

// The templates of one file, by the text that names them: thousands of objects may share a few.
class TemplateFinder {
public:
    TemplateFinder(const Links& links, const Path& folder) : links_{links}, folder_{folder} {}

    std::shared_ptr<const Template> find(std::string_view written) {
        if (written.empty()) return nullptr;
        if (const auto known = found_.find(written); known != found_.end()) return known->second;
        return found_.emplace(written, links_.find_template(FileRef::resolve(written, folder_))).first->second;
    }

private:
    const Links& links_;
    const Path& folder_;
    std::map<std::string, std::shared_ptr<const Template>, std::less<>> found_;
};

}  // namespace tilec
