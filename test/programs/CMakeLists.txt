# Tests that need a program of their own.

add_executable(held_chain held_chain.cpp ../support/interposer.cpp)
target_include_directories(held_chain PRIVATE ..)
target_compile_definitions(held_chain PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(held_chain PRIVATE -fno-exceptions)
target_link_libraries(held_chain PRIVATE volley::volley ${CMAKE_DL_LIBS})
volley_warnings(held_chain)
volley_add_test(held_chain held_chain)

add_library(plugin MODULE plugin.cpp)
target_link_libraries(plugin PRIVATE volley::volley)
add_executable(plugin_host plugin_host.cpp)
target_link_libraries(plugin_host PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME plugin COMMAND plugin_host $<TARGET_FILE:plugin>)

if(TARGET word_count)
  volley_add_test(word_count ${CMAKE_CURRENT_SOURCE_DIR}/word_count.sh $<TARGET_FILE:word_count>)
endif()

add_test(NAME installed_package
  COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DCOMPILER=${CMAKE_CXX_COMPILER}
          -DGENERATOR=${CMAKE_GENERATOR} "-DFLAGS=${CMAKE_CXX_FLAGS}" -P ${CMAKE_CURRENT_SOURCE_DIR}/installed_package.cmake)

# Built here too, so that the README's example meets the warnings and the lint.
add_executable(consumer consumer/main.cpp)
target_link_libraries(consumer PRIVATE volley::volley)
volley_warnings(consumer STRICT)
