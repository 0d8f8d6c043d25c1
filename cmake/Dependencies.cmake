find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(tinyxml2 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(base64 REQUIRED IMPORTED_TARGET stringencoders)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

set(tilec_libraries
    CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json simdjson::simdjson Threads::Threads tinyxml2::tinyxml2
    tomlplusplus::tomlplusplus ZLIB::ZLIB
    PkgConfig::base64 PkgConfig::deflate PkgConfig::re2 PkgConfig::stb PkgConfig::zstd)
