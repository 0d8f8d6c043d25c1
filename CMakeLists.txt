cmake_minimum_required(VERSION 3.21)
project(tilec VERSION 0.1.0 DESCRIPTION "A compiler for Tiled maps" LANGUAGES CXX)

option(TILEC_BUILD_TESTS "Build the unit tests" OFF)
option(TILEC_WERROR "Treat compiler warnings as errors" OFF)
set(TILEC_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/CompilerOptions.cmake)
include(cmake/Dependencies.cmake)

file(GLOB_RECURSE tilec_sources CONFIGURE_DEPENDS src/*/*.cpp)
add_library(tilec_core STATIC ${tilec_sources})
target_include_directories(tilec_core PUBLIC src runtime)
target_compile_definitions(tilec_core PRIVATE TILEC_VERSION="${PROJECT_VERSION}")
target_link_libraries(tilec_core PUBLIC ${tilec_libraries})

add_executable(tilec src/main.cpp)
target_link_libraries(tilec PRIVATE tilec_core)

if(TILEC_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
