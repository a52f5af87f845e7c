add_executable(blazer_command main.c)
target_link_libraries(blazer_command PRIVATE blazer)
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(blazer_command PROPERTIES
    OUTPUT_NAME blazer
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    BUILD_RPATH_USE_ORIGIN ON
    INSTALL_RPATH $ORIGIN/${to_libraries})
