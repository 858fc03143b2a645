find_package(GTest CONFIG QUIET)
if(NOT GTest_FOUND)
  message(STATUS "Volley: GoogleTest was not found, so the tests are skipped")
  return()
endif()

# The work under test runs on the device, so optimising a test would only slow its build.
add_compile_options("$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0;-g0>")
# libc++ before 20 has std::jthread only with this.
add_compile_definitions(_LIBCPP_ENABLE_EXPERIMENTAL)

# Registers a command twice: on the kernels that the device would get, and on the portable ones. Only `test/run full`
# runs the tests that are labelled `slow`, as are the second passes over code that is the same for all kernels.
function(volley_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  add_test(NAME ${name}.portable COMMAND ${ARGN})
  set_tests_properties(${name}.portable PROPERTIES ENVIRONMENT VOLLEY_KERNELS=portable)
  set_tests_properties(${name} ${name}.portable PROPERTIES TIMEOUT 1200)
  if(NOT name MATCHES "^(primitive|held_chain)$")
    set_tests_properties(${name}.portable PROPERTIES LABELS slow)
  endif()
endfunction()

# volley_expect(<name> success|failure <pattern> <command>...) judges a command by its exit status and its output.
function(volley_expect name outcome pattern)
  list(JOIN ARGN "$<SEMICOLON>" command)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -DOUTCOME=${outcome} "-DPATTERN=${pattern}" "-DCOMMAND=${command}"
                                -P ${PROJECT_SOURCE_DIR}/test/programs/expect.cmake)
endfunction()

# An object library, so that the interposer's definitions always take the place of the loader's.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(volley_test_support OBJECT ${support_sources})
target_include_directories(volley_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(volley_test_support PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(volley_test_support PUBLIC volley::volley GTest::gtest ${CMAKE_DL_LIBS})
set_source_files_properties(support/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
volley_warnings(volley_test_support)

set(VOLLEY_TEST_EXCLUDE "" CACHE STRING "Tests that the suites leave out: patterns, with colons between them")

# Each folder NAME that holds *_test.cpp files becomes the executable NAME_test.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM suites REPLACE "/.*" "")
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
  file(GLOB suite_sources CONFIGURE_DEPENDS ${suite}/*_test.cpp)
  add_executable(${suite}_test ${suite_sources})
  target_link_libraries(${suite}_test PRIVATE volley_test_support)
  volley_warnings(${suite}_test)
  volley_add_test(${suite} ${suite}_test --gtest_filter=-short_of_memory.*:recorded.*:${VOLLEY_TEST_EXCLUDE})
endforeach()
file(READ posed/tuning_1.txt sample)
file(CONFIGURE OUTPUT samples/tuning_1.inc CONTENT "R\"(@sample@)\"" @ONLY)
target_include_directories(posed_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/samples)
foreach(sweep short_of_memory recorded)
  add_test(NAME ${sweep} COMMAND algorithm_test --gtest_filter=${sweep}.*)
  set_tests_properties(${sweep} PROPERTIES LABELS slow TIMEOUT 3600)
endforeach()

# Some tests also run with Clang, if one is installed that is new enough and can read the standard library.
function(is_usable_clang result candidate)
  execute_process(COMMAND ${candidate} -std=c++20 -fsyntax-only -DOLDEST=${volley_oldest_Clang}
                          ${PROJECT_SOURCE_DIR}/cmake/usable_clang.cpp
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status STREQUAL "0")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  find_program(VOLLEY_TEST_CLANG NAMES clang++-16 clang++-17 clang++-18 clang++-19 clang++ VALIDATOR is_usable_clang)
  if(VOLLEY_TEST_CLANG)
    set(other_compiler ${VOLLEY_TEST_CLANG})
  endif()
endif()

add_subdirectory(interop)
add_subdirectory(manual)
add_subdirectory(mistakes)
add_subdirectory(mpi)
add_subdirectory(programs)
add_subdirectory(scale)
add_subdirectory(kernels)
