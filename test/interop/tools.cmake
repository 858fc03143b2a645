# Checks volley-tune, at TUNE, and the report of volley-info, at INFO, which then runs with the shapes that were found.
set(file "${CMAKE_CURRENT_BINARY_DIR}/tuned here/rows")
file(REMOVE_RECURSE "${CMAKE_CURRENT_BINARY_DIR}/tuned here")

function(expect wanted_status pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -E env "VOLLEY_TUNING=${file}" ${ARGN}
                  RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT status EQUAL wanted_status OR NOT said MATCHES "${pattern}")
    message(FATAL_ERROR "${ARGN}: expected status ${wanted_status} and \"${pattern}\", got ${status} and:\n${said}")
  endif()
endfunction()

expect(2 "no name starts with \"fly\". There are: map/1 " ${TUNE} fly)
expect(2 "--size 9x is not a number" ${TUNE} --size 9x)
expect(0 "\\[2/2\\] reduce/4 at 2\\^20: [0-9]+ x [0-9]+" ${TUNE} --size 20 map/4 reduce/4)
expect(0 "\\[1/1\\] map/4" ${TUNE} --size 20 map/4)
expect(0 "^Volley .*tuned: +2 rows.*\n  scan +ok .*31 of 31 checks passed" ${INFO} --check)

file(APPEND "${file}" "cpu map 4\n")
file(READ "${file}" before)
expect(1 "rows:6: a row has the 8 columns" ${INFO})
expect(1 "rows:6: a row has the 8 columns" ${TUNE} map/4)
file(READ "${file}" after)
if(NOT after STREQUAL before)
  message(FATAL_ERROR "A malformed file was changed.")
endif()
