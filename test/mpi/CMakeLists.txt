include(${PROJECT_SOURCE_DIR}/cmake/mpi.cmake)
if(NOT MPI_FOUND OR NOT MPIEXEC_EXECUTABLE)
  message(STATUS "Volley: MPI (libopenmpi-dev) was not found, so its tests are skipped")
  return()
endif()

add_executable(mpi_test ranks.cpp)
target_include_directories(mpi_test PRIVATE ..)
target_link_libraries(mpi_test PRIVATE GTest::gtest)
volley_use_mpi(mpi_test)

set(settings MPIEXEC=set:${MPIEXEC_EXECUTABLE} VOLLEY_CACHE=set:off)
volley_add_test(mpi ${CMAKE_CURRENT_SOURCE_DIR}/launch 3 $<TARGET_FILE:mpi_test>)
# With two devices, there are some to deal.
set_tests_properties(mpi mpi.portable PROPERTIES ENVIRONMENT_MODIFICATION "${settings};POCL_DEVICES=set:pthread pthread")

if(TARGET word_count_mpi)
  add_test(NAME word_count_mpi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/word_count.sh $<TARGET_FILE:word_count_mpi>
                                       $<TARGET_FILE:word_count>)
  set_tests_properties(word_count_mpi PROPERTIES ENVIRONMENT_MODIFICATION "${settings}" TIMEOUT 1200)
endif()
