# Runs a command, and fails unless it ends as OUTCOME says (success or failure) and prints what matches PATTERN.
# CTest's own PASS_REGULAR_EXPRESSION ignores the exit status.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
message("${said}")
if(OUTCOME STREQUAL "success" AND NOT status STREQUAL "0")
  message(FATAL_ERROR "The command ended with: ${status}")
elseif(OUTCOME STREQUAL "failure" AND NOT status MATCHES "^[1-9][0-9]*$")
  message(FATAL_ERROR "The command should have exited with a failure, but ended with: ${status}")
elseif(NOT said MATCHES "${PATTERN}")
  message(FATAL_ERROR "The output does not match: ${PATTERN}")
endif()
