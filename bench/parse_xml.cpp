// A baseline: the least that any loader built on tinyxml2 must do.
#include <tinyxml2.h>

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i)
        if (tinyxml2::XMLDocument{}.LoadFile(argv[i]) != tinyxml2::XML_SUCCESS) return 1;
}
