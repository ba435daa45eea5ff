# Installs all but the game's own program. The server, and the files for pkg-config and CMake, find the rest from where
# they lie, so that the tree may be moved.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS fray-server fray_static fray_shared fray_dynamics_static fray_dynamics_shared)
install(DIRECTORY include/fray TYPE INCLUDE)
install(FILES LICENSE deploy/NOTICES.txt deploy/server.ini deploy/fray-server.service TYPE DOC)
install(DIRECTORY docs/ TYPE DOC FILES_MATCHING PATTERN "*.md" PATTERN pictures EXCLUDE)
install(DIRECTORY assets/bodies DESTINATION share/fray)
install(DIRECTORY examples TYPE DOC)
install(FILES deploy/fray-server.6 DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
install(DIRECTORY "${PROJECT_BINARY_DIR}/web" DESTINATION share/fray OPTIONAL)
if(NOT FRAY_SERVER_ONLY)
  install(FILES deploy/fray.6 DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")
  install(FILES deploy/fray.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
  install(FILES deploy/fray.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
endif()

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
