# `cpack` makes a .deb, which depends on the system's libraries, and a .tar.gz, which brings its own.

set(bundle_dir lib/tilec)
file(RELATIVE_PATH way_to_bundle ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/${bundle_dir})
# Without BUILD_WITH_INSTALL_RPATH, CMake keeps room in the path with empty entries, which mean the working folder.
set_target_properties(tilec PROPERTIES
    INSTALL_RPATH $ORIGIN/${way_to_bundle} INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
# Unlike RUNPATH, the older RPATH also serves the libraries' own dependencies.
target_link_options(tilec PRIVATE LINKER:--disable-new-dtags)

set(prelude "
    set(dpkg_query [[${DPKG_QUERY}]])
    set(licence_dir \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DOCDIR}/licenses\")
    include([[${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake]])")
install(CODE "${prelude}
    install_licences_of_build([[${PROJECT_SOURCE_DIR}/scripts/packages.sh]])" COMPONENT notices EXCLUDE_FROM_ALL)
install(CODE "${prelude}
    install_libraries_of([[$<TARGET_FILE:tilec>]] \"\${CMAKE_INSTALL_PREFIX}/${bundle_dir}\")"
    COMPONENT libraries EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The tilec authors")
set(CPACK_PACKAGE_VENDOR "The tilec authors")
set(CPACK_PACKAGE_DESCRIPTION "Checks maps, proves that they can be finished, and writes small level files.")
set(CPACK_PACKAGE_FILE_NAME tilec-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_TILEC_BINARY_DIR ${PROJECT_BINARY_DIR})
include(CPack)
