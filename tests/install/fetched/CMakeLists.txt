# A user's project, which fetches Blazer and installs it along with its own programs.
cmake_minimum_required(VERSION 3.18)
project(Fetched LANGUAGES C CXX Fortran)
set(CMAKE_CXX_STANDARD 17)

set(BLAZER_FORTRAN ON)
include(FetchContent)
FetchContent_Declare(Blazer GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(Blazer)

include(GNUInstallDirs)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
add_executable(in_cpp ${blazer_SOURCE_DIR}/examples/black_scholes.cc)
add_executable(in_fortran ${blazer_SOURCE_DIR}/examples/black_scholes.f90)
target_link_libraries(in_cpp PRIVATE Blazer::blazer)
target_link_libraries(in_fortran PRIVATE Blazer::fortran)
install(TARGETS in_cpp in_fortran)
