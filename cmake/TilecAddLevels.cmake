cmake_policy(VERSION 3.21...3.25)

# tilec_add_levels(<target> MAPS <file>... [BASE_DIR <dir>] [OUTPUT_DIR <dir>] [FORMAT rle|json]
#                  [OPTIONS <argument>...] [OUTPUTS_VARIABLE <name>])
#
# Adds a target, built by default, that checks and converts each map. docs/pipelines.md describes the arguments.
function(tilec_add_levels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASE_DIR;OUTPUT_DIR;FORMAT;OUTPUTS_VARIABLE" "MAPS;OPTIONS")
    if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT arg_MAPS)
        message(FATAL_ERROR "tilec_add_levels: expected a target's name, then MAPS and at least one file")
    endif()
    if(NOT arg_FORMAT OR arg_FORMAT STREQUAL "rle")
        set(extension .tlvl)
    elseif(arg_FORMAT STREQUAL "json")
        set(extension .level.json)
    else()
        message(FATAL_ERROR "tilec_add_levels: FORMAT is rle or json, not ${arg_FORMAT}")
    endif()
    get_filename_component(base_dir "${arg_BASE_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
    get_filename_component(output_dir "${arg_OUTPUT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

    set(outputs "")
    foreach(map IN LISTS arg_MAPS)
        cmake_path(ABSOLUTE_PATH map NORMALIZE)
        cmake_path(IS_PREFIX base_dir "${map}" is_inside)
        if(NOT is_inside OR IS_DIRECTORY "${map}")
            message(FATAL_ERROR "tilec_add_levels: ${map} is not a file below BASE_DIR (${base_dir})")
        endif()
        cmake_path(RELATIVE_PATH map BASE_DIRECTORY "${base_dir}" OUTPUT_VARIABLE name)
        cmake_path(REMOVE_EXTENSION name LAST_ONLY OUTPUT_VARIABLE stem)
        set(output "${output_dir}/${stem}${extension}")
        if(output IN_LIST outputs)
            message(FATAL_ERROR "tilec_add_levels: two maps would both be written to ${output}")
        endif()
        list(APPEND outputs "${output}")

        # CMake's Makefiles do not escape a %, so Make would never rebuild such an output.
        string(REPLACE "${CMAKE_BINARY_DIR}/" "" name_in_makefile "${output}")
        if(CMAKE_GENERATOR MATCHES "Makefiles" AND name_in_makefile MATCHES "%")
            message(FATAL_ERROR "tilec_add_levels: Make cannot build ${output}; rename it without %, or use Ninja")
        endif()

        # tilec leaves an unchanged output alone. Only Ninja remembers that it is up to date all the same.
        set(touch "")
        if(NOT CMAKE_GENERATOR MATCHES "Ninja")
            set(touch COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${output}")
        endif()
        _tilec_find_settings("${map}" settings)
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}.d")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND tilec::tilec convert "${map}" -o "${output}" --depfile "${depfile}" --quiet ${arg_OPTIONS}
            ${touch}
            DEPENDS tilec::tilec "${map}" ${settings}
            DEPFILE "${depfile}"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            COMMENT "Compiling level ${name}"
            VERBATIM)
    endforeach()

    add_custom_target(${target} ALL DEPENDS ${outputs})
    if(arg_OUTPUTS_VARIABLE)
        set(${arg_OUTPUTS_VARIABLE} "${outputs}" PARENT_SCOPE)
    endif()
endfunction()

# The project's nearest tilec.toml above a map. A depfile cannot name one that is yet to be written; a glob notices it.
function(_tilec_find_settings map result)
    set(found "")
    cmake_path(GET map PARENT_PATH folder)
    cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${folder}" is_inside)
    while(is_inside AND NOT found AND NOT folder STREQUAL "/")
        file(GLOB found CONFIGURE_DEPENDS "${folder}/tilec.toml")
        cmake_path(GET folder PARENT_PATH folder)
        cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${folder}" is_inside)
    endwhile()
    set(${result} "${found}" PARENT_SCOPE)
endfunction()
