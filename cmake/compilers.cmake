# Refuses a compiler that Volley cannot use. The package includes this too, since the headers need the same.
set(volley_oldest_GNU 12)
set(volley_oldest_Clang 16)
set(volley_oldest_AppleClang 16)
set(volley_oldest_MSVC 19.34)

set(volley_oldest "${volley_oldest_${CMAKE_CXX_COMPILER_ID}}")
if(volley_oldest AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS volley_oldest)
  message(FATAL_ERROR
    "Volley needs ${CMAKE_CXX_COMPILER_ID} ${volley_oldest} or later, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. Name a newer compiler with CXX or CMAKE_CXX_COMPILER, in a new build folder.")
endif()

if(CMAKE_SIZEOF_VOID_P LESS 8)
  message(FATAL_ERROR "Volley needs a 64-bit host. Choose a 64-bit compiler or target, in a new build folder.")
endif()
