# Sets MKOCTFILE, OCTAVE_CLI and octave_headers for the Octave of BLAZER_OCTAVE_HOME, or else the
# one on the PATH. An Octave that was built for another place needs octave_environment to run.
set(BLAZER_OCTAVE_HOME "" CACHE PATH "The prefix of the Octave to build for, if not the PATH's")

if(BLAZER_OCTAVE_HOME)
    set(MKOCTFILE ${BLAZER_OCTAVE_HOME}/bin/mkoctfile)
    set(OCTAVE_CLI ${BLAZER_OCTAVE_HOME}/bin/octave-cli)
    # Its mkoctfile may name a compiler that only its packager had.
    set(octave_environment OCTAVE_HOME=${BLAZER_OCTAVE_HOME} BLAZER_TEST_OCTAVE=${OCTAVE_CLI}
        CC=${CMAKE_C_COMPILER} CXX=c++ CXXLD=c++)
    if(NOT EXISTS ${MKOCTFILE})
        message(FATAL_ERROR "BLAZER_OCTAVE_HOME has no bin/mkoctfile: ${BLAZER_OCTAVE_HOME}")
    endif()
else()
    find_program(MKOCTFILE mkoctfile)
    find_program(OCTAVE_CLI octave-cli)
endif()

if(MKOCTFILE)
    execute_process(
        COMMAND ${CMAKE_COMMAND} -E env ${octave_environment} ${MKOCTFILE} -p OCTINCLUDEDIR
        OUTPUT_VARIABLE octave_headers OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
