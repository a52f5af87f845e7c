# blazer.mod and libblazer_fortran.a land in build/fortran.
include(overloads.cmake)
set(folder ${PROJECT_BINARY_DIR}/fortran)

add_library(blazer_fortran STATIC
    arrays.f90 blazer.f90 c_api.f90 calls.f90 functions.f90 indexing.f90 operands.f90
    ${CMAKE_CURRENT_BINARY_DIR}/overloads.f90 tickets.c)
add_library(Blazer::fortran ALIAS blazer_fortran)
target_include_directories(blazer_fortran INTERFACE
    $<BUILD_INTERFACE:${folder}> $<INSTALL_INTERFACE:${BLAZER_INSTALL_HOSTS}/fortran>)
target_link_libraries(blazer_fortran PUBLIC blazer PRIVATE pthread)
# Local variables go on the stack, so that threads may share the module. Optimising would only slow
# the build: each procedure just calls the library.
target_compile_options(blazer_fortran PRIVATE
    "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-std=f2008;-frecursive;-O0>")
set_target_properties(blazer_fortran PROPERTIES
    EXPORT_NAME fortran
    ARCHIVE_OUTPUT_DIRECTORY ${folder}
    Fortran_MODULE_DIRECTORY ${folder})
