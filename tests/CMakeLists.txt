add_executable(compile_cuda c/compile_cuda.c)
target_link_libraries(compile_cuda PRIVATE blazer_internal)

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
    message(STATUS "cmocka is missing, so the C tests are skipped")
    return()
endif()

file(GLOB test_sources CONFIGURE_DEPENDS c/test_*.c c/support/*.c)
add_executable(blazer_tests c/main.c ${test_sources})
target_include_directories(blazer_tests SYSTEM PRIVATE ${CMOCKA_INCLUDE_DIR})
target_link_libraries(blazer_tests PRIVATE blazer_internal ${CMOCKA_LIBRARY})

# The arguments after the name are settings for the run.
function(add_device_test name)
    set(cache ${CMAKE_CURRENT_BINARY_DIR}/cache)
    add_test(NAME ${name} COMMAND blazer_tests)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "BLAZER_CACHE_DIR=${cache}/blazer;POCL_CACHE_DIR=${cache}/pocl;${ARGN}")
endfunction()

add_device_test(cpu BLAZER_DEVICE=cpu)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_device_test(cpu_sse2 BLAZER_DEVICE=cpu BLAZER_SIMD=sse2)
endif()
add_device_test(opencl BLAZER_DEVICE=opencl)
