find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND)
  message(STATUS "Volley: Google Benchmark was not found, so the benchmarks are skipped")
  return()
endif()

set(VOLLEY_PERF_PEERS "compute;tbb;highway;cub;opencv;npp;eigen" CACHE STRING "The peers to time beside Volley, each where it is found")

add_library(volley_harness OBJECT harness.cpp)
target_compile_features(volley_harness PUBLIC cxx_std_20)
volley_warnings(volley_harness)

# volley_add_benchmark(<name> [EXCLUDE_FROM_ALL] <source>...)
function(volley_add_benchmark name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE volley::volley volley_harness)
  target_compile_definitions(${name} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  # Each peer is compiled apart, so that a change to Volley rebuilds only its own side. With $ORIGIN, a copy of the
  # executable runs on another machine beside a copy of Google Benchmark's library.
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF BUILD_RPATH "$ORIGIN")
  volley_warnings(${name})
endfunction()

# One whose cases are in a table for each peer.
function(volley_add_comparison name)
  volley_add_benchmark(${name} ${ARGN} main.cpp)
  target_link_libraries(${name} PRIVATE benchmark::benchmark)
endfunction()

volley_add_comparison(primitives volley.cpp reference.cpp)

function(volley_add_peer name source)
  target_sources(primitives PRIVATE ${source})
  target_compile_definitions(primitives PRIVATE HAVE_${name})
endfunction()

if("compute" IN_LIST VOLLEY_PERF_PEERS)
  volley_add_peer(COMPUTE compute.cpp)

  # All of Boost.Compute takes minutes to compile, so these are only built when they are asked for.
  volley_add_comparison(algorithm_set EXCLUDE_FROM_ALL algorithms/volley.cpp algorithms/compute.cpp)
  target_compile_definitions(algorithm_set PRIVATE HAVE_COMPUTE)
  target_compile_options(algorithm_set PRIVATE -O1)
  volley_add_benchmark(odeint EXCLUDE_FROM_ALL odeint.cpp odeint_compute.cpp)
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

volley_add_benchmark(chains chains.cpp)
if("eigen" IN_LIST VOLLEY_PERF_PEERS)
  find_package(Eigen3 CONFIG QUIET)
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(Eigen3_FOUND AND OpenMP_FOUND)
    target_sources(chains PRIVATE chains_eigen.cpp)
    target_compile_definitions(chains PRIVATE HAVE_EIGEN)
    target_link_libraries(chains PRIVATE Eigen3::Eigen OpenMP::OpenMP_CXX)
    # GCC 12 warns about its own AVX-512 intrinsics.
    set_source_files_properties(chains_eigen.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-DNDEBUG;-w")
  else()
    message(STATUS "Volley: Eigen or OpenMP was not found, so the benchmarks skip Eigen")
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
        DEPENDS ${name}.cu chain_peers.hpp cub_cases.cuh extras.hpp harness.hpp variants.hpp workload.hpp ${ARGN}
        VERBATIM)
      target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
      target_compile_definitions(${target} PRIVATE HAVE_CUB)
      target_link_libraries(${target} PRIVATE CUDA::cudart_static)
    endfunction()
    volley_add_cub(primitives cub)
    volley_add_cub(chains chains_cuda)
    target_link_libraries(chains PRIVATE CUDA::cublas CUDA::cusparse)

    # CUB takes minutes to compile for these, so they are only built when they are asked for.
    foreach(program cliffs extras)
      volley_add_comparison(${program} EXCLUDE_FROM_ALL ${program}_volley.cpp reference.cpp)
      volley_add_cub(${program} ${program}_cub)
    endforeach()
    volley_add_comparison(beside_thrust EXCLUDE_FROM_ALL algorithms/volley.cpp)
    target_compile_options(beside_thrust PRIVATE -O1)
    file(GLOB algorithm_cases algorithms/*.hpp)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/algorithms)
    volley_add_cub(beside_thrust algorithms/thrust ${algorithm_cases})
  else()
    message(STATUS "Volley: CUDA 13 was not found, so the benchmarks skip CUB")
  endif()
endif()

foreach(program enqueue images ratios scaling shortage soak startup statements tune warm_calls)
  volley_add_benchmark(${program} ${program}.cpp)
endforeach()
target_link_libraries(shortage PRIVATE benchmark::benchmark)
target_link_libraries(tune PRIVATE volley_trials)
include(mpi.cmake)

if("opencv" IN_LIST VOLLEY_PERF_PEERS)
  include(${PROJECT_SOURCE_DIR}/cmake/opencv.cmake)
  volley_use_opencv(images PRIVATE imgproc core)
  if(opencv_found)
    target_sources(images PRIVATE opencv.cpp)
  else()
    message(STATUS "Volley: OpenCV (libopencv-imgproc-dev) was not found, so the benchmarks skip it")
  endif()
endif()

if("npp" IN_LIST VOLLEY_PERF_PEERS)
  find_package(CUDAToolkit QUIET)
  if(TARGET CUDA::nppif)
    target_sources(images PRIVATE npp.cpp)
    target_compile_definitions(images PRIVATE HAVE_NPP)
    target_link_libraries(images PRIVATE CUDA::nppif CUDA::nppidei CUDA::nppig CUDA::nppim CUDA::nppitc
                                         CUDA::cudart_static)
  else()
    message(STATUS "Volley: NPP was not found, so the benchmarks skip it")
  endif()
endif()
