add_executable(volley-info info.cpp)
target_include_directories(volley-info PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(volley-info PRIVATE volley::volley)
volley_warnings(volley-info STRICT)

# Finds a shared Volley wherever the package is unpacked.
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(volley-info PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library}")
install(TARGETS volley-info)
