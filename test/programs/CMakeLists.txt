# Tests that need a program of their own.

add_executable(held_chain held_chain.cpp ../support/interposer.cpp ../support/system.cpp)
set_source_files_properties(../support/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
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

add_executable(one_kernel one_kernel.cpp)
target_link_libraries(one_kernel PRIVATE volley::volley)
volley_warnings(one_kernel)
add_test(NAME driver_cache COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/driver_cache.sh $<TARGET_FILE:one_kernel>)

add_test(NAME kernel_cache COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kernel_cache.sh $<TARGET_FILE:one_kernel>)

if(TARGET conjugate_gradient)
  add_test(NAME conjugate_gradient
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/conjugate_gradient.sh $<TARGET_FILE:conjugate_gradient>)
endif()

if(TARGET word_count)
  volley_add_test(word_count ${CMAKE_CURRENT_SOURCE_DIR}/word_count.sh $<TARGET_FILE:word_count>)
endif()

foreach(example k_means breadth_first group_by particles queries lorenz)
  if(TARGET ${example})
    add_test(NAME ${example} COMMAND ${example})
  endif()
endforeach()

function(add_package_test way compiler flags)
  add_test(NAME package.${way}
    COMMAND ${CMAKE_COMMAND} -E env CXX=${compiler} "CXXFLAGS=${flags}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
            ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${way} ${PROJECT_BINARY_DIR} $<CONFIG>)
endfunction()

add_package_test(installed ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
find_program(VOLLEY_DPKG dpkg)
find_package(PkgConfig QUIET)
if(PROJECT_IS_TOP_LEVEL AND VOLLEY_DPKG AND PkgConfig_FOUND)
  add_package_test(deb ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
  # Both write the build's install manifest.
  set_tests_properties(package.installed package.deb PROPERTIES RESOURCE_LOCK install)
endif()
find_package(Git QUIET)
if(Git_FOUND)
  set(compilers ${other_compiler} ${CMAKE_CXX_COMPILER})
  list(GET compilers 0 compiler)
  add_package_test(source ${compiler} "")
  set_tests_properties(package.source PROPERTIES LABELS slow)
endif()

volley_expect(old_compiler failure "needs Clang 16 or later" ${CMAKE_COMMAND} -DCMAKE_CXX_COMPILER_ID=Clang
              -DCMAKE_CXX_COMPILER_VERSION=14.0.6 -P ${PROJECT_SOURCE_DIR}/cmake/compilers.cmake)
volley_expect(narrow_host failure "needs a 64-bit host" ${CMAKE_COMMAND} -DCMAKE_SIZEOF_VOID_P=4
              -P ${PROJECT_SOURCE_DIR}/cmake/compilers.cmake)

if(TARGET out_of_core)
  volley_expect(out_of_core success "not all at once.*streamed.*sorted: yes" $<TARGET_FILE:out_of_core>)
endif()

# Built here too, so that the README's example meets the warnings and the lint.
add_executable(consumer consumer/main.cpp)
target_link_libraries(consumer PRIVATE volley::volley)
volley_warnings(consumer STRICT)

if(TARGET count_objects)
  add_test(NAME count_objects COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/count_objects.sh $<TARGET_FILE:count_objects>)
endif()

if(TARGET edges)
  # The picture's outlines are about 1,100 pixels long, and come out four or five wide.
  volley_expect(edges success "^[45][0-9][0-9][0-9] of 65536 pixels"
                $<TARGET_FILE:edges> ${PROJECT_SOURCE_DIR}/doc/pictures/shapes.png edges.png)
  # A square of 32 pixels a side: black on transparent black, and in 16 bits that differ only in their low byte.
  foreach(picture transparent dim)
    volley_expect(edges.${picture} success "^[456][0-9][0-9] of 4096 pixels"
                  $<TARGET_FILE:edges> ${CMAKE_CURRENT_SOURCE_DIR}/${picture}.png ${picture}_edges.png)
  endforeach()
  if(EXISTS /dev/full)
    volley_expect(edges.full failure "cannot write /dev/full" $<TARGET_FILE:edges> ${CMAKE_CURRENT_SOURCE_DIR}/dim.png /dev/full)
  endif()
  add_test(NAME mandelbrot COMMAND mandelbrot mandelbrot.png)
  volley_expect(heat success "^100\\.0% of the heat" $<TARGET_FILE:heat> heat.png)
endif()
