# volley_warnings(<target> [STRICT]) turns on warnings for one of Volley's own targets; none reaches a consumer.
function(volley_warnings target)
  set(flags -Wall -Wextra)
  if("STRICT" IN_LIST ARGN)
    list(APPEND flags -Wpedantic -Wconversion -Wshadow)
  endif()
  # GCC 12 sees overlapping copies in `"text" + std::string(...)`, where there are none.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    list(APPEND flags -Wno-restrict)
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Later versions take any reference from a function that was given a temporary, an interned type say, to dangle.
    list(APPEND flags -Wno-dangling-reference)
  endif()
  if(VOLLEY_WARNINGS_AS_ERRORS)
    list(APPEND flags -Werror)
  endif()
  # MSVC would warn of each [[gnu::flatten]]. clang-cl takes -Wall for every warning that there is.
  if(MSVC)
    set(flags /wd5030)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang,MSVC>:${flags}>")
endfunction()
