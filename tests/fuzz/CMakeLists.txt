# One libFuzzer program for each *_fuzz.cpp. docs/limits.md says how to run them.
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "TILEC_FUZZ needs clang: configure with -DCMAKE_CXX_COMPILER=clang++")
endif()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(tilec_core PUBLIC -fsanitize=fuzzer-no-link ${sanitizers})
target_link_options(tilec_core PUBLIC ${sanitizers})

file(GLOB fuzz_sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE ..)
    target_compile_definitions(${name} PRIVATE TILEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE tilec_core)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
