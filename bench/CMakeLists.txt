add_executable(parse_xml parse_xml.cpp)
target_link_libraries(parse_xml PRIVATE tinyxml2::tinyxml2)

add_executable(every_state every_state.cpp ../tests/support/every_state.cpp)
target_include_directories(every_state PRIVATE ../tests)
target_link_libraries(every_state PRIVATE tilec_core)
