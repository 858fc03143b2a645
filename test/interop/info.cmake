# Checks what volley-info, at INFO, prints and how it exits.
function(expect wanted_status pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env ${ARGN} ${INFO}
                  RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT status EQUAL wanted_status OR NOT said MATCHES "${pattern}")
    message(FATAL_ERROR "With ${ARGN}: expected status ${wanted_status} and \"${pattern}\", got ${status} and:\n${said}")
  endif()
endfunction()

expect(0 "\\(default\\).*kernels: +(cpu|subgroup|portable)" --unset=VOLLEY_KERNELS)
expect(0 "kernels: +portable" VOLLEY_KERNELS=portable)
expect(1 "kernels: +none: VOLLEY_KERNELS" VOLLEY_KERNELS=fast)
expect(1 "no OpenCL device matches" VOLLEY_DEVICE=abacus)
file(MAKE_DIRECTORY no_vendors)
expect(1 "no platform is installed" --unset=OCL_ICD_FILENAMES OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no_vendors)
