# Installs the package `volley`, whose target is volley::volley, and volley.pc; `cpack` makes a .deb of them.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/volley)
# Every later version builds the programs of an earlier one. Only the binary interface changes, with the SOVERSION.
write_basic_package_version_file(${PROJECT_BINARY_DIR}/volley-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS volley EXPORT volley-targets)
install(DIRECTORY include/volley TYPE INCLUDE)
install(EXPORT volley-targets NAMESPACE volley:: DESTINATION ${package_dir})
install(FILES cmake/volley-config.cmake cmake/compilers.cmake ${PROJECT_BINARY_DIR}/volley-config-version.cmake
        DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

# Every path is relative to the file itself, so that the package can be moved.
file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
if(APPLE)
  set(pc_libs "-framework OpenCL")
else()
  set(pc_requires OpenCL)
  set(pc_libs -pthread)
endif()
configure_file(cmake/volley.pc.in volley.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/volley.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL AND LINUX)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Volley project" CACHE STRING "The maintainer that the package names")
  set(CPACK_DEBIAN_PACKAGE_NAME libvolley-dev)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libstdc++6 (>= 12), ocl-icd-opencl-dev | opencl-dev, libboost-dev (>= 1.81) | libboost1.81-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd")
  include(CPack)
endif()
