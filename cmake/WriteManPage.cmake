# Turns the program's --help into a man page: cmake -Dtilec=PROGRAM -Doutput=FILE -P WriteManPage.cmake
cmake_minimum_required(VERSION 3.21)

# What tilec prints for the arguments after `result`, escaped for roff.
function(ask result)
    execute_process(COMMAND "${tilec}" ${ARGN} OUTPUT_VARIABLE text OUTPUT_STRIP_TRAILING_WHITESPACE
        COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# In --help, a description starts in column 30: beside its option, or below one that is too long.
function(describe command result)
    ask(help ${command} --help)
    string(REPEAT " " 30 margin)
    string(REPEAT "[^\n]" 28 option)
    string(REGEX REPLACE "^([^\n]+)\n+Usage: ([^\n]+)" ".SS \\2\n\\1." help "${help}")
    string(REGEX REPLACE "\nExample:\n  ([^\n]+)" "\n.PP\nExample:\n.B \\1" help "${help}")
    string(REGEX REPLACE "\n  ([^\n]+)\n${margin}" "\n.TP\n.B \\1\n" help "${help}")
    string(REGEX REPLACE "\n  (${option})" "\n.TP\n.B \\1\n" help "${help}")
    string(REGEX REPLACE "\n(Positionals|Options):" "" help "${help}")
    string(REGEX REPLACE " *\n+" "\n" help "${help}")
    set(${result} "${help}\n" PARENT_SCOPE)
endfunction()

ask(version --version)
ask(overview --help)
string(REGEX MATCH "^[^\n]+" description "${overview}")
string(REGEX REPLACE ".*Exit status: " "" exit_status "${overview}")
string(REGEX MATCHALL "\n  tilec [a-z]+" examples "${overview}")
set(commands "")
foreach(example IN LISTS examples)
    string(REGEX MATCH "[a-z]+$" command "${example}")
    describe(${command} section)
    string(APPEND commands "${section}")
endforeach()

set(page ".TH TILEC 1 \"\" \"${version}\"
.nh
.ad l
.SH NAME
tilec - a compiler for Tiled maps
.SH SYNOPSIS
.B tilec
.I COMMAND
.RI [ OPTIONS ]
.IR PATH ...
.SH DESCRIPTION
${description}
.SH COMMANDS
${commands}.SH EXIT STATUS
${exit_status}
.SH ENVIRONMENT
.TP
.B NO_COLOR
Unless it is empty, reports have no colour.
.SH FILES
.TP
.I tilec.toml
The settings: the nearest such file above each map.
")
string(REPLACE "-" "\\-" page "${page}")
file(WRITE "${output}" "${page}")
