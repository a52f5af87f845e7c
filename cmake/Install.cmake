# What `make install` installs. The result may be moved as a whole: every path in it is relative.
include(CMakePackageConfigHelpers)

install(TARGETS blazer EXPORT BlazerTargets)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
if(TARGET blazer_command)
    install(TARGETS blazer_command)
endif()

# Each host's folder looks for the library in the folder above it, as it does in the build tree.
set(hosts "")
if(TARGET blazer_octave)
    list(APPEND hosts octave)
endif()
if(BLAZER_MATLAB)
    list(APPEND hosts matlab)
endif()
if(BLAZER_WOLFRAM)
    list(APPEND hosts wolfram)
endif()
# blazer_call.mex is the tests' own, for Octave, and is tied to the build tree.
foreach(host IN LISTS hosts)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/${host} DESTINATION ${BLAZER_INSTALL_HOSTS}
            PATTERN __pycache__ EXCLUDE PATTERN blazer_call.mex EXCLUDE)
endforeach()
if(hosts)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
    foreach(name libblazer.so libblazer.so.${PROJECT_VERSION_MAJOR})
        file(CREATE_LINK ../${name} ${PROJECT_BINARY_DIR}/links/${name} SYMBOLIC)
        install(FILES ${PROJECT_BINARY_DIR}/links/${name} DESTINATION ${BLAZER_INSTALL_HOSTS})
    endforeach()
endif()

set(pkg_config_names blazer)
if(TARGET blazer_fortran)
    install(TARGETS blazer_fortran EXPORT BlazerTargets)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/fortran DESTINATION ${BLAZER_INSTALL_HOSTS}
            FILES_MATCHING PATTERN *.mod)
    list(APPEND pkg_config_names blazer-fortran)
endif()

file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(name IN LISTS pkg_config_names)
    configure_file(packaging/${name}.pc.in packaging/${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/packaging/${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Blazer)
install(EXPORT BlazerTargets NAMESPACE Blazer:: FILE BlazerConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(packaging/BlazerConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/packaging/BlazerConfigVersion.cmake
        DESTINATION ${package_folder})
