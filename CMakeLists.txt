cmake_minimum_required(VERSION 3.25...4.0)
project(volley VERSION 0.1.0 DESCRIPTION "Asynchronous STL-like algorithms for OpenCL devices" LANGUAGES CXX)

option(VOLLEY_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_PERF "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_BUILD_TOOLS "Build and install volley-info and volley-tune" ${PROJECT_IS_TOP_LEVEL})
option(VOLLEY_WARNINGS_AS_ERRORS "Fail on a warning in Volley's own code" OFF)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(cmake/compilers.cmake)
include(cmake/warnings.cmake)

if(WIN32 AND PROJECT_IS_TOP_LEVEL)
  # A program finds a DLL in its own folder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()
# A file with many templates has more sections than Windows' usual objects hold.
if(MSVC)
  add_compile_options(/bigobj /utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

find_package(OpenCL 1.2 REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS kernels/*.cl)

# The list is a dependency too, so that removing a kernel file regenerates the table.
set(kernel_list ${PROJECT_BINARY_DIR}/generated/kernels.txt)
set(embedded_kernels ${PROJECT_BINARY_DIR}/generated/embedded_kernels.cpp)
string(JOIN "\n" kernel_lines ${kernels})
file(GENERATE OUTPUT ${kernel_list} CONTENT "${kernel_lines}\n")
add_custom_command(
  OUTPUT ${embedded_kernels}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/kernels -DOUTPUT=${embedded_kernels}
          -P ${PROJECT_SOURCE_DIR}/cmake/embed_kernels.cmake
  DEPENDS ${kernels} ${kernel_list} cmake/embed_kernels.cmake
  COMMENT "Embedding the OpenCL kernels"
  VERBATIM)
set_source_files_properties(${embedded_kernels} src/check/self_check.cpp src/runtime/system_windows.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(volley ${sources} ${embedded_kernels})
add_library(volley::volley ALIAS volley)
target_compile_features(volley PUBLIC cxx_std_20)
target_compile_definitions(volley PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(volley
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(volley PUBLIC OpenCL::OpenCL Boost::headers Threads::Threads)
set_target_properties(volley PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  # No declaration is marked for export, so the static and the shared library have the same objects.
  WINDOWS_EXPORT_ALL_SYMBOLS ON
  DEFINE_SYMBOL ""
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# Without this, position-independent code inlines none of the library's own functions, which every call pays for.
target_compile_options(volley PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
volley_warnings(volley STRICT)

include(cmake/install.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(reference
    COMMAND ${CMAKE_COMMAND} -E env VOLLEY_REFERENCE=${PROJECT_BINARY_DIR}/reference doxygen doc/Doxyfile
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM)
endif()

if(MINGW)
  link_libraries(ws2_32 mswsock) # For the programs below that use Asio.
endif()
if(VOLLEY_BUILD_TESTS)
  enable_testing()
endif()
if(VOLLEY_BUILD_TOOLS OR VOLLEY_BUILD_PERF)
  add_subdirectory(tools)
endif()
if(VOLLEY_BUILD_EXAMPLES)
  add_subdirectory(example)
endif()
if(VOLLEY_BUILD_TESTS)
  add_subdirectory(test)
endif()
if(VOLLEY_BUILD_PERF)
  add_subdirectory(perf)
endif()
