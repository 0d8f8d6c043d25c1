# One libFuzzer program for each *_fuzz.cpp. docs/limits.md says how to run them.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "TILEC_FUZZ needs clang: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(tilec_core PUBLIC -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(tilec_core PUBLIC ${sanitizers})

add_library(fuzz_support STATIC ../support/map_dump.cpp ../support/map_folder.cpp ../support/scratch.cpp)
target_include_directories(fuzz_support PUBLIC ..)
target_compile_definitions(fuzz_support PUBLIC TILEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_support PUBLIC tilec_core)

file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
