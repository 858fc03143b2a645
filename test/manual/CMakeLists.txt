# The C++ snippets of the README and the manual, as one program.
find_program(VOLLEY_AWK awk REQUIRED)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/doc/*.md)
set(snippets ${PROJECT_BINARY_DIR}/generated/snippets.cpp)
add_custom_command(
  OUTPUT ${snippets}
  COMMAND ${VOLLEY_AWK} -v output=${snippets} -f ${CMAKE_CURRENT_SOURCE_DIR}/extract.awk ${pages}
  DEPENDS extract.awk ${pages}
  COMMENT "Extracting the manual's snippets"
  VERBATIM)

add_executable(snippets ${snippets})
set_target_properties(snippets PROPERTIES UNITY_BUILD OFF)
target_include_directories(snippets PRIVATE .)
target_compile_definitions(snippets PRIVATE CL_TARGET_OPENCL_VERSION=120)
# The common names are members, so `[=]` captures `this`, which C++20 deprecates.
target_compile_options(snippets PRIVATE -UNDEBUG -Wno-deprecated)
target_link_libraries(snippets PRIVATE volley::volley)
add_test(NAME snippets COMMAND snippets)
