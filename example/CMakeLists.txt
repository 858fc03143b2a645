foreach(example k_means breadth_first group_by)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE volley::volley)
  volley_warnings(${example} STRICT)
endforeach()

add_executable(word_count word_count.cpp)
target_link_libraries(word_count PRIVATE volley::volley)
volley_warnings(word_count STRICT)

enable_language(C)
add_executable(c_caller c_caller/main.c c_caller/scale.cpp)
add_executable(all_devices all_devices.cpp)
add_executable(asio_server asio_server.cpp)
foreach(example c_caller all_devices asio_server)
  target_link_libraries(${example} PRIVATE volley::volley)
  # Their work is done on the device, and optimising Asio takes long.
  target_compile_options(${example} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>")
  volley_warnings(${example} STRICT)
endforeach()

add_executable(out_of_core out_of_core.cpp)
target_link_libraries(out_of_core PRIVATE volley::volley)
volley_warnings(out_of_core STRICT)
