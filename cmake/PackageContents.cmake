# CPack reads this once for each kind of package.
set(components program notices)
if(NOT CPACK_GENERATOR STREQUAL "DEB")
    list(APPEND components libraries)
endif()

set(CPACK_INSTALL_CMAKE_PROJECTS "")
foreach(component IN LISTS components)
    list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${CPACK_TILEC_BINARY_DIR}" tilec ${component} /)
endforeach()
