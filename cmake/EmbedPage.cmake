include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)
