find_package(Catch2 2 REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(tilec_tests ${test_sources})
target_include_directories(tilec_tests PRIVATE .)
target_compile_definitions(tilec_tests PRIVATE TILEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(tilec_tests PRIVATE tilec_core Catch2::Catch2)

tilec_compile_by_folder(tilec_tests)
set_source_files_properties(support/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Catch2's macros are slow to optimise, and the time is spent in the library and in the plain search.
if(NOT MSVC)
    target_compile_options(tilec_tests PRIVATE -O0)
    set_source_files_properties(support/every_state.cpp smoke/oracle_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
endif()

# The comparisons with visiting every state take most of the time, so ctest can run them side by side.
add_test(NAME unit COMMAND tilec_tests "~[oracle]")
add_test(NAME oracle COMMAND tilec_tests "[oracle]~[moves]")
add_test(NAME oracle_moves COMMAND tilec_tests "[oracle][moves]")
