# Installs the server, the libraries and their headers, with files for pkg-config and CMake that find the rest from
# where they lie, so that the tree may be moved.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS fray-server fray_static fray_shared fray_dynamics_static fray_dynamics_shared)
install(DIRECTORY include/fray TYPE INCLUDE)
install(FILES LICENSE docs/library.md TYPE DOC)
install(DIRECTORY examples TYPE DOC)

file(RELATIVE_PATH PREFIX_FROM_PACKAGE "/${CMAKE_INSTALL_LIBDIR}/pkgconfig" "/")
foreach(name fray.pc fray-dynamics.pc fray-config.cmake)
  configure_file(cmake/${name}.in ${name} @ONLY)
endforeach()
# A program written against a release works with every later one.
write_basic_package_version_file(fray-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/fray.pc" "${PROJECT_BINARY_DIR}/fray-dynamics.pc"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/fray-config.cmake" "${PROJECT_BINARY_DIR}/fray-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/fray")
