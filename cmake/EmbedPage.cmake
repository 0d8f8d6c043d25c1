# Joins the files of src/picture/web into one page, and spells its bytes for src/picture/page.cpp to include.
function(embed_page target)
    set(web ${PROJECT_SOURCE_DIR}/src/picture/web)
    set(out ${PROJECT_BINARY_DIR}/embedded)
    set(scripts ${web}/scene.js ${web}/viewer.js ${web}/replay.js ${web}/page.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/page.css ${scripts})

    file(READ ${web}/page.css style)
    foreach(file IN LISTS scripts)
        file(READ ${file} text)
        string(APPEND script "${text}")
    endforeach()
    configure_file(${web}/page.html ${out}/page.html @ONLY NEWLINE_STYLE LF)

    file(READ ${out}/page.html digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
    file(CONFIGURE OUTPUT ${out}/page.inc CONTENT "${bytes}")
    target_include_directories(${target} PRIVATE ${out})
endfunction()

embed_page(tilec_core)
