if(MSVC)
    add_compile_options(/W4 /utf-8 $<$<BOOL:${TILEC_WERROR}>:/WX>)
    return()
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $<$<BOOL:${TILEC_WERROR}>:-Werror>)

# A switch over an enum is how the physics makes sure that no case is forgotten.
add_compile_options(-Werror=switch)

# Fused multiply-add would round differently from one processor to the next, and change the output's bytes.
add_compile_options(-ffp-contract=off)

# Code that is never called would still cost start-up time and memory.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_link_options(LINKER:--gc-sections,--as-needed)
endif()

# GCC 12 misreads std::string's own code at -O3 (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict)
endif()

# stb_image reads past a short palette into the stack, which would then show in the picture.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=zero can_zero_the_stack)
if(can_zero_the_stack)
    set_source_files_properties(src/base/image_codec.cpp PROPERTIES COMPILE_OPTIONS -ftrivial-auto-var-init=zero)
endif()

if(TILEC_SANITIZE)
    add_compile_options(-fsanitize=${TILEC_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${TILEC_SANITIZE})
endif()
