# For .ci/check-kernels and .ci/run-oclgrind. CTest does not run it.
add_executable(kernel_tour main.cpp coverage.cpp tour.cpp ../support/interposer.cpp ../support/pose.cpp
               ../support/system.cpp)
target_include_directories(kernel_tour PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(kernel_tour PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(kernel_tour PRIVATE volley::volley GTest::gtest ${CMAKE_DL_LIBS})
set_target_properties(kernel_tour PROPERTIES UNITY_BUILD OFF)
volley_warnings(kernel_tour)
