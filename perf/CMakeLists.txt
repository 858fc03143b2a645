find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Volley: Google Benchmark was not found, so the benchmarks are skipped")
  return()
endif()

set(VOLLEY_PERF_PEERS "compute;tbb;highway;cub;opencv;npp" CACHE STRING "The peers to time beside Volley, each where it is found")

# A translation unit for each peer, so that a change to Volley rebuilds only its own side.
add_executable(primitives main.cpp harness.cpp volley.cpp reference.cpp)
target_link_libraries(primitives PRIVATE volley::volley benchmark::benchmark)
target_compile_definitions(primitives PRIVATE CL_TARGET_OPENCL_VERSION=120)
# With $ORIGIN, a copy of the executable runs on another machine beside a copy of Google Benchmark's library.
set_target_properties(primitives PROPERTIES UNITY_BUILD OFF BUILD_RPATH "$ORIGIN")
volley_warnings(primitives)

function(volley_add_peer name source)
  target_sources(primitives PRIVATE ${source})
  target_compile_definitions(primitives PRIVATE HAVE_${name})
endfunction()

if("compute" IN_LIST VOLLEY_PERF_PEERS)
  volley_add_peer(COMPUTE compute.cpp)

  # All of Boost.Compute takes minutes to compile, so this one is only built when it is asked for.
  add_executable(algorithm_set EXCLUDE_FROM_ALL main.cpp harness.cpp algorithms/volley.cpp algorithms/compute.cpp)
  target_link_libraries(algorithm_set PRIVATE volley::volley benchmark::benchmark)
  target_compile_definitions(algorithm_set PRIVATE CL_TARGET_OPENCL_VERSION=120 HAVE_COMPUTE)
  target_compile_options(algorithm_set PRIVATE -O1)
  set_target_properties(algorithm_set PROPERTIES UNITY_BUILD OFF BUILD_RPATH "$ORIGIN")
  volley_warnings(algorithm_set)
endif()

if("tbb" IN_LIST VOLLEY_PERF_PEERS)
  find_package(TBB CONFIG QUIET)
  if(TBB_FOUND)
    volley_add_peer(TBB tbb.cpp)
    target_link_libraries(primitives PRIVATE TBB::tbb)
    # A driver compiles kernels for this very processor, so the peer gets the same in any type of build.
    set_source_files_properties(tbb.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-fopenmp-simd")
  else()
    message(STATUS "Volley: TBB was not found, so the benchmarks skip std::execution::par_unseq")
  endif()
endif()

if("highway" IN_LIST VOLLEY_PERF_PEERS)
  find_library(HWY_CONTRIB hwy_contrib)
  find_library(HWY hwy)
  if(HWY_CONTRIB AND HWY)
    volley_add_peer(HIGHWAY highway.cpp)
    target_link_libraries(primitives PRIVATE ${HWY_CONTRIB} ${HWY})
  else()
    message(STATUS "Volley: Highway was not found, so the benchmarks skip its quicksort")
  endif()
endif()

if("cub" IN_LIST VOLLEY_PERF_PEERS)
  find_package(CUDAToolkit 13 QUIET)
  if(CUDAToolkit_FOUND)
    set(VOLLEY_PERF_CUDA_ARCH sm_90 CACHE STRING "The GPU architecture that CUB is compiled for")
    # One nvcc command rather than enable_language(CUDA), which would slow every configuration by seconds.
    function(volley_add_cub target name)
      add_custom_command(
        OUTPUT ${name}.o
        COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} -std=c++20 -O3 -DNDEBUG -arch=${VOLLEY_PERF_CUDA_ARCH}
                --expt-relaxed-constexpr -Xcompiler=-fPIC -c ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu -o ${name}.o
        DEPENDS ${name}.cu cub_cases.cuh extras.hpp harness.hpp variants.hpp workload.hpp
        VERBATIM)
      target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
      target_compile_definitions(${target} PRIVATE HAVE_CUB)
      target_link_libraries(${target} PRIVATE CUDA::cudart_static)
    endfunction()
    volley_add_cub(primitives cub)

    # CUB takes minutes to compile for these, so they are only built when they are asked for.
    foreach(program cliffs extras)
      add_executable(${program} EXCLUDE_FROM_ALL main.cpp harness.cpp ${program}_volley.cpp reference.cpp)
      target_link_libraries(${program} PRIVATE volley::volley benchmark::benchmark)
      set_target_properties(${program} PROPERTIES UNITY_BUILD OFF BUILD_RPATH "$ORIGIN")
      volley_add_cub(${program} ${program}_cub)
    endforeach()
  else()
    message(STATUS "Volley: CUDA 13 was not found, so the benchmarks skip CUB")
  endif()
endif()

add_executable(tune tune.cpp harness.cpp)
target_include_directories(tune PRIVATE ${PROJECT_SOURCE_DIR}/src)
add_executable(enqueue enqueue.cpp)
add_executable(ratios ratios.cpp harness.cpp)
add_executable(scaling scaling.cpp harness.cpp)
add_executable(startup startup.cpp)
foreach(program tune enqueue ratios scaling startup)
  target_link_libraries(${program} PRIVATE volley::volley)
  set_target_properties(${program} PROPERTIES UNITY_BUILD OFF)
  volley_warnings(${program})
endforeach()

add_executable(shortage shortage.cpp)
target_link_libraries(shortage PRIVATE volley::volley benchmark::benchmark)
target_compile_definitions(shortage PRIVATE CL_TARGET_OPENCL_VERSION=120)
set_target_properties(shortage PROPERTIES BUILD_RPATH "$ORIGIN")
volley_warnings(shortage)

add_executable(images images.cpp harness.cpp)
target_link_libraries(images PRIVATE volley::volley)
set_target_properties(images PROPERTIES UNITY_BUILD OFF)
volley_warnings(images)

if("opencv" IN_LIST VOLLEY_PERF_PEERS)
  # Debian's CMake package comes only with all of OpenCV.
  find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4)
  find_library(OPENCV_CORE opencv_core)
  find_library(OPENCV_IMGPROC opencv_imgproc)
  if(OPENCV_INCLUDE_DIR AND OPENCV_CORE AND OPENCV_IMGPROC)
    target_sources(images PRIVATE opencv.cpp)
    target_compile_definitions(images PRIVATE HAVE_OPENCV)
    target_include_directories(images SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
    target_link_libraries(images PRIVATE ${OPENCV_IMGPROC} ${OPENCV_CORE})
  else()
    message(STATUS "Volley: OpenCV (libopencv-imgproc-dev) was not found, so the benchmarks skip it")
  endif()
endif()

if("npp" IN_LIST VOLLEY_PERF_PEERS)
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::nppif AND TARGET CUDA::nppidei)
    target_sources(images PRIVATE npp.cpp)
    target_compile_definitions(images PRIVATE HAVE_NPP)
    target_link_libraries(images PRIVATE CUDA::nppif CUDA::nppidei CUDA::cudart_static)
  else()
    message(STATUS "Volley: NPP was not found, so the benchmarks skip it")
  endif()
endif()
