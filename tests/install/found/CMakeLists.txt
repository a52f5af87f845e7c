# A user's project, which finds an installed Blazer.
cmake_minimum_required(VERSION 3.18)
project(Found LANGUAGES C CXX Fortran)
set(CMAKE_CXX_STANDARD 17)

find_package(Blazer 0.1 REQUIRED)

add_executable(in_c ${EXAMPLES}/black_scholes.c)
add_executable(in_cpp ${EXAMPLES}/black_scholes.cc)
add_executable(in_fortran ${EXAMPLES}/black_scholes.f90)
target_link_libraries(in_c PRIVATE Blazer::blazer)
target_link_libraries(in_cpp PRIVATE Blazer::blazer)
target_link_libraries(in_fortran PRIVATE Blazer::fortran)
