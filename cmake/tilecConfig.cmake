include("${CMAKE_CURRENT_LIST_DIR}/tilecTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/TilecAddLevels.cmake")
