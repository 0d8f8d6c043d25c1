#pragma once

#include "base/disk.hpp"

namespace tilec::test {

// A folder that lasts as long as one test.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const Path& path() const { return path_; }
    Path write(const Path& name, std::string_view bytes) const;

private:
    Path path_;
};

}  // namespace tilec::test
