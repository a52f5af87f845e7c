# A user's project, which fetches Blazer and installs it along with its own program.
cmake_minimum_required(VERSION 3.18)
project(Fetched LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

# The folders are laid out as in the other builds, for the sake of ccache.
include(FetchContent)
FetchContent_Declare(Blazer GIT_REPOSITORY ${URL} GIT_TAG main
    SOURCE_DIR ${CMAKE_BINARY_DIR}/blazer BINARY_DIR ${CMAKE_BINARY_DIR}/blazer/build)
FetchContent_MakeAvailable(Blazer)

include(GNUInstallDirs)
add_executable(prices ${blazer_SOURCE_DIR}/examples/black_scholes.cc)
target_link_libraries(prices PRIVATE Blazer::blazer)
set_target_properties(prices PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
install(TARGETS prices)
