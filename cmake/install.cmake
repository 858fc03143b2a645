# Installs the package `volley`, whose target is volley::volley.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/volley)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/volley-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS volley EXPORT volley-targets)
install(DIRECTORY include/volley TYPE INCLUDE)
install(EXPORT volley-targets NAMESPACE volley:: DESTINATION ${package_dir})
install(FILES cmake/volley-config.cmake ${PROJECT_BINARY_DIR}/volley-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)
