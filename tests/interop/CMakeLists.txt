# The programs that the Octave suites of sharing and MAT files run.
set(folder ${PROJECT_BINARY_DIR}/tests)

if(TARGET blazer_octave)
    execute_process(COMMAND ${MKOCTFILE} -p OCTINCLUDEDIR
                    OUTPUT_VARIABLE octave_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
    add_library(in_python MODULE in_python.c)
    target_include_directories(in_python SYSTEM PRIVATE ${octave_headers})
    target_link_libraries(in_python PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(in_python PROPERTIES PREFIX "" SUFFIX .mex LIBRARY_OUTPUT_DIRECTORY ${folder})
endif()
