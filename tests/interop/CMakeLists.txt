# The programs that the tests of sharing and of MAT files run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_executable(convert_mat ${PROJECT_SOURCE_DIR}/examples/convert_mat.c)
target_link_libraries(convert_mat PRIVATE blazer)

# ArrayFire's CPU back end, if it is installed.
find_package(ArrayFire 3.8 QUIET)
if(TARGET ArrayFire::afcpu)
    set(arrayfire ArrayFire::afcpu)
else()
    message(STATUS "ArrayFire was not found, so its header is tested with a stand-in")
    add_library(arrayfire_stand_in STATIC arrayfire/stand_in/stand_in.c)
    target_include_directories(arrayfire_stand_in PUBLIC arrayfire/stand_in)
    set(arrayfire arrayfire_stand_in)
endif()

find_library(CMOCKA_LIBRARY cmocka)
if(CMOCKA_LIBRARY)
    add_executable(arrayfire_tests arrayfire/arrayfire_tests.c)
    target_link_libraries(arrayfire_tests PRIVATE blazer ${arrayfire} ${CMOCKA_LIBRARY})
    add_test_on(cpu arrayfire arrayfire_tests)
endif()

function(add_test_mex source)
    get_filename_component(name ${source} NAME_WE)
    add_library(${name} MODULE ${source} mex_version.c)
    target_include_directories(${name} SYSTEM PRIVATE ${octave_headers})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX .mex)
endfunction()

if(TARGET blazer_octave)
    add_test_mex(in_python.c ${CMAKE_DL_LIBS})
    add_test_mex(arrayfire/through_arrayfire.c blazer ${arrayfire})
endif()
