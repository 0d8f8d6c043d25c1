find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(PkgConfig REQUIRED)

set(tilec_libraries
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson Threads::Threads tinyxml2::tinyxml2)

# Loading a shared library takes longer than checking a small map, so an archive is preferred where there is one.
function(tilec_use_library package library)
    pkg_check_modules(tilec_${package} REQUIRED IMPORTED_TARGET ${package})
    find_library(tilec_${package}_archive lib${library}.a HINTS ${tilec_${package}_LIBDIR})
    # An archive that needs further libraries is not worth the trouble.
    list(LENGTH tilec_${package}_LIBRARIES count)
    if(tilec_${package}_archive AND count EQUAL 1)
        set_target_properties(PkgConfig::tilec_${package} PROPERTIES INTERFACE_LINK_LIBRARIES ${tilec_${package}_archive})
    endif()
    set(tilec_libraries ${tilec_libraries} PkgConfig::tilec_${package} PARENT_SCOPE)
endfunction()

tilec_use_library(libdeflate deflate)
tilec_use_library(libpcre2-8 pcre2-8)
tilec_use_library(libwebp webp)
tilec_use_library(libzstd zstd)
tilec_use_library(lua5.4-c++ lua5.4-c++)  # The C++ build, whose errors run destructors.
tilec_use_library(stringencoders modpbase64)
tilec_use_library(zlib z)

# toml++ and stb are compiled from their headers for the same reason.
find_path(tilec_toml_headers toml++/toml.h REQUIRED)
find_path(tilec_stb_headers stb/stb_image.h REQUIRED)
include_directories(SYSTEM ${tilec_toml_headers} ${tilec_stb_headers})
