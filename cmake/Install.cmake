include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(data_dir ${CMAKE_INSTALL_DATADIR}/tilec)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/tilec)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

install(TARGETS tilec EXPORT tilec)
install(TARGETS tilec_runtime EXPORT tilec INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES runtime/tlvl.hpp TYPE INCLUDE)
install(FILES runtime/tlvl.hpp runtime/tlvl.py DESTINATION ${data_dir}/runtime)
install(DIRECTORY samples schemas DESTINATION ${data_dir})
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

write_basic_package_version_file(tilecConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(EXPORT tilec NAMESPACE tilec:: FILE tilecTargets.cmake DESTINATION ${package_dir})
install(FILES cmake/tilecConfig.cmake cmake/TilecAddLevels.cmake ${PROJECT_BINARY_DIR}/tilecConfigVersion.cmake
    DESTINATION ${package_dir})

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    set(man_page ${PROJECT_BINARY_DIR}/tilec.1)
    add_custom_command(TARGET tilec POST_BUILD
        COMMAND ${CMAKE_COMMAND} -Dtilec=$<TARGET_FILE:tilec> -Doutput=${man_page}
                -P ${CMAKE_CURRENT_LIST_DIR}/WriteManPage.cmake
        BYPRODUCTS ${man_page} VERBATIM)
    install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# The packages take their dependencies and the libraries' licence texts from dpkg.
find_program(DPKG_QUERY dpkg-query)
if(DPKG_QUERY AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(${CMAKE_CURRENT_LIST_DIR}/Packages.cmake)
endif()
