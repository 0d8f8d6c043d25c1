# The files that are built into the program: the HTML page and the font.

# Writes the bytes of `file` as string literals, for a source file of tilec_core to include as `name`.
function(tilec_embed file name)
    file(READ ${file} digits HEX)
    string(REPEAT "." 64 line)
    string(REGEX REPLACE "(${line})" "\\1\"\n\"" digits "${digits}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${digits}")
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name} CONTENT "\"${bytes}\"\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endfunction()

# Joins the files of src/picture/web into one page.
function(tilec_embed_page)
    set(web ${PROJECT_SOURCE_DIR}/src/picture/web)
    set(scripts dom.js grid.js scene.js badges.js gestures.js viewer.js replay.js map_list.js page.js)
    list(TRANSFORM scripts PREPEND ${web}/)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/page.css ${scripts})

    file(READ ${web}/page.css style)
    foreach(file IN LISTS scripts)
        file(READ ${file} text)
        string(APPEND script "${text}")
    endforeach()
    configure_file(${web}/page.html ${PROJECT_BINARY_DIR}/embedded/page.html @ONLY NEWLINE_STYLE LF)
    tilec_embed(${PROJECT_BINARY_DIR}/embedded/page.html page.inc)
endfunction()

tilec_embed_page()

find_file(TILEC_FONT OpenSans-Regular.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "The TrueType font for text in pictures"
    PATHS /usr/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts PATH_SUFFIXES truetype/open-sans open-sans TTF)
tilec_embed(${TILEC_FONT} font.inc)

target_include_directories(tilec_core SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/embedded)
