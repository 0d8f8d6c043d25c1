find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(tilec_tests ${test_sources})
target_include_directories(tilec_tests PRIVATE .)
target_compile_definitions(tilec_tests PRIVATE TILEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(tilec_tests PRIVATE tilec_core Catch2::Catch2)

# Catch2's macros are slow to optimise, and the time is spent in the library anyway.
file(GLOB_RECURSE unoptimised_sources CONFIGURE_DEPENDS *_test.cpp support/catch_main.cpp)
list(FILTER unoptimised_sources EXCLUDE REGEX oracle_test)
if(NOT MSVC)
    set_source_files_properties(${unoptimised_sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()

add_test(NAME unit COMMAND tilec_tests)
