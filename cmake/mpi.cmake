# Looks for MPI. volley_use_mpi(<target>) then builds one of Volley's own programs with it; the library never is.
set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out MPI's deprecated C++ bindings")
# The machine's own MPI is of no use to a build for another.
if(NOT CMAKE_CROSSCOMPILING)
  find_package(MPI 3.0 QUIET COMPONENTS CXX)
endif()

function(volley_use_mpi target)
  target_link_libraries(${target} PRIVATE volley::volley MPI::MPI_CXX)
  volley_warnings(${target} STRICT)
endfunction()
