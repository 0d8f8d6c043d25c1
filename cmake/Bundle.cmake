# Runs while a package is made. Needs `dpkg_query` and `licence_dir`.

# Installs the licence of the Debian package that has a file whose path ends in `name`.
function(install_licence_of name)
    execute_process(COMMAND "${dpkg_query}" --search "*/${name}" OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:,]+" package "${owners}")
    file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
    file(INSTALL ${copyright} DESTINATION "${licence_dir}/${package}")

    # Debian keeps the longer texts in one place, and only points to them.
    file(READ ${copyright} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" texts "${text}")
    file(INSTALL ${texts} DESTINATION "${licence_dir}/${package}" FOLLOW_SYMLINK_CHAIN)
endfunction()

# Installs each shared library that `program` loads, but for the C and C++ runtimes, which every system has.
function(install_libraries_of program destination)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|gcc_s|m|pthread|rt|stdc\\+\\+)\\.so")
    foreach(library IN LISTS libraries)
        file(INSTALL "${library}" DESTINATION "${destination}" FOLLOW_SYMLINK_CHAIN)
        cmake_path(GET library FILENAME name)
        install_licence_of(${name})
    endforeach()
endfunction()
