# What interop_test needs beyond the other suites, and the tests of the examples and tools on the same subject.

find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
  target_link_libraries(interop_test PRIVATE Eigen3::Eigen)
  target_compile_definitions(interop_test PRIVATE HAVE_EIGEN)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/opencv.cmake)
volley_use_opencv(interop_test core)

if(TARGET volley-info)
  add_test(NAME info
    COMMAND ${CMAKE_COMMAND} -DINFO=$<TARGET_FILE:volley-info> -P ${CMAKE_CURRENT_SOURCE_DIR}/info.cmake)
endif()

if(VOLLEY_BUILD_EXAMPLES)
  add_test(NAME asio_server COMMAND asio_server)
  add_test(NAME all_devices COMMAND all_devices)
  set_tests_properties(all_devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")
  add_test(NAME c_caller COMMAND c_caller)
  set_tests_properties(c_caller PROPERTIES PASS_REGULAR_EXPRESSION "10 20 30 4\n50 60 70 8\n")
  add_test(NAME trace
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:c_caller> -P ${CMAKE_CURRENT_SOURCE_DIR}/trace.cmake)
  set_tests_properties(asio_server all_devices c_caller trace PROPERTIES TIMEOUT 300)
endif()
