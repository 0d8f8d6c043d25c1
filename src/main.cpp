#include "cli/command_line.hpp"

// jemalloc's options, where it is linked. With small pages, a third of the time for a large map goes on page faults.
extern "C" {
const char* malloc_conf = "thp:always,narenas:1";
}

int main(int argc, char** argv) {
    return tilec::run_command_line(argc, argv);
}
