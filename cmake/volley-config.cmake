include("${CMAKE_CURRENT_LIST_DIR}/compilers.cmake")

include(CMakeFindDependencyMacro)
find_dependency(OpenCL 1.2)
find_dependency(Boost 1.81 CONFIG)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/volley-targets.cmake")
