# Runs while a package is made. Needs `dpkg_query` and `licence_dir`.

# Into a folder named for the package's source, which its other packages share.
function(install_licence_of package)
    execute_process(COMMAND "${dpkg_query}" --show [[--showformat=${source:Package}\n]] ${package}
        OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^\n]+" source "${sources}")
    file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
    file(INSTALL ${copyright} DESTINATION "${licence_dir}/${source}")

    # Debian keeps the longer texts in one place, and only points to them.
    file(READ ${copyright} text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" texts "${text}")
    file(INSTALL ${texts} DESTINATION "${licence_dir}/${source}" FOLLOW_SYMLINK_CHAIN)
endfunction()

# The program holds code from each library that it is built with: an archive's, or that of its headers.
# It also holds the font.
function(install_licences_of_build package_list)
    file(READ "${package_list}" text)
    string(REGEX MATCH "build_packages=\\([^)]+" text "${text}")
    string(REGEX MATCHALL "[a-z0-9.+-]+-dev|fonts-[a-z-]+" packages "${text}")
    foreach(package IN LISTS packages)
        install_licence_of(${package})
    endforeach()
endfunction()

# Installs each shared library that `program` loads, but for the C and C++ runtimes, which every system has.
function(install_libraries_of program destination)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|dl|gcc_s|m|pthread|rt|stdc\\+\\+)\\.so")
    foreach(library IN LISTS libraries)
        file(INSTALL "${library}" DESTINATION "${destination}" FOLLOW_SYMLINK_CHAIN)
        cmake_path(GET library FILENAME name)
        execute_process(COMMAND "${dpkg_query}" --search "*/${name}" OUTPUT_VARIABLE owners COMMAND_ERROR_IS_FATAL ANY)
        string(REGEX MATCH "^[^:,]+" package "${owners}")
        install_licence_of(${package})
    endforeach()
endfunction()
