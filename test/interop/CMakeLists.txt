# The tests beside other libraries, each where it is found, and those of the examples and tools on the same subject.

function(add_library_test name)
  add_executable(${name}_test ${name}.cpp)
  target_link_libraries(${name}_test PRIVATE volley_test_support ${ARGN})
  volley_warnings(${name}_test)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
  add_library_test(eigen Eigen3::Eigen)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/opencv.cmake)
add_library(opencv_core_module INTERFACE)
volley_use_opencv(opencv_core_module INTERFACE core)
if(opencv_found)
  add_library_test(opencv opencv_core_module)
endif()

if(TARGET volley-info)
  add_test(NAME info
    COMMAND ${CMAKE_COMMAND} -DINFO=$<TARGET_FILE:volley-info> -P ${CMAKE_CURRENT_SOURCE_DIR}/info.cmake)
  add_test(NAME tools COMMAND ${CMAKE_COMMAND} -DINFO=$<TARGET_FILE:volley-info> -DTUNE=$<TARGET_FILE:volley-tune>
                              -P ${CMAKE_CURRENT_SOURCE_DIR}/tools.cmake)
endif()

if(VOLLEY_BUILD_EXAMPLES)
  add_test(NAME asio_server COMMAND asio_server)
  add_test(NAME all_devices COMMAND all_devices)
  set_tests_properties(all_devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")
  volley_expect(c_caller success "10 20 30 4.50 60 70 8" $<TARGET_FILE:c_caller>)
  add_test(NAME trace
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:c_caller> -P ${CMAKE_CURRENT_SOURCE_DIR}/trace.cmake)
  set_tests_properties(asio_server all_devices c_caller trace PROPERTIES TIMEOUT 300)
endif()
