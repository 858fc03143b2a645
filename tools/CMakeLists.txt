# What the tools share with one another and with perf/tune.
add_library(volley_trials STATIC EXCLUDE_FROM_ALL all_trials.cpp sweep.cpp tuner.cpp)
target_include_directories(volley_trials PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(volley_trials PUBLIC CL_TARGET_OPENCL_VERSION=120 VOLLEY_RELEASE="${PROJECT_VERSION}")
target_link_libraries(volley_trials PUBLIC volley::volley)
volley_warnings(volley_trials STRICT)
if(NOT VOLLEY_BUILD_TOOLS)
  return()
endif()

file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(tool info tune)
  add_executable(volley-${tool} ${tool}.cpp)
  target_link_libraries(volley-${tool} PRIVATE volley_trials)
  volley_warnings(volley-${tool} STRICT)
  # Finds a shared Volley wherever the package is unpacked.
  set_target_properties(volley-${tool} PROPERTIES
    INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_library}")
  install(TARGETS volley-${tool})
endforeach()
