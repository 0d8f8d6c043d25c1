# Each folder is compiled as one translation unit. Most of the time of a build goes on the standard library's headers
# and templates, and this reads and optimises them once for each folder instead of once for each file.
# So a name that is local to a file must still be unique within its folder.
option(TILEC_UNITY "Compile each folder as one unit; switch it off for quicker rebuilds while you edit" ON)

function(tilec_compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${TILEC_UNITY} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${source})
        string(REGEX MATCH "^(src/)?([^/]+)/" folder ${path})
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${CMAKE_MATCH_2}")
    endforeach()
endfunction()
