# Programs for a large GPU. CTest does not run them.
foreach(program past_32_bits shared_gpu)
  add_executable(${program} ${program}.cpp)
  target_include_directories(${program} PRIVATE ..)
  target_compile_definitions(${program} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_compile_options(${program} PRIVATE -O1) # The host checks billions of elements.
  target_link_libraries(${program} PRIVATE volley::volley GTest::gtest)
  set_target_properties(${program} PROPERTIES UNITY_BUILD OFF)
  volley_warnings(${program})
endforeach()
