#include "support/scratch.hpp"

#include <random>

namespace tilec::test {

Scratch::Scratch()
    : path_{std::filesystem::temp_directory_path() / ("tilec-test-" + std::to_string(std::random_device{}()))} {
    // The search for a project stops at a repository's root, so the test sees nothing above this folder.
    std::filesystem::create_directories(path_ / ".git");
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path Scratch::write(const Path& name, std::string_view bytes) const {
    system_disk().write(path_ / name, bytes);
    return path_ / name;
}

}  // namespace tilec::test
