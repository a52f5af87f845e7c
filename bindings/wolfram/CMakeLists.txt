# The package lands in build/wolfram, and finds the library in the folder above.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     *.wl pymathics/*.py Blazer/*.wl)
foreach(file IN LISTS files)
    configure_file(${file} ${PROJECT_BINARY_DIR}/wolfram/${file} COPYONLY)
endforeach()
