# Writes every .cl file under ROOT into the C++ source OUTPUT, so that the library reads no file at run time.
# Usage: cmake -DROOT=<dir> -DOUTPUT=<file> -P embed_kernels.cmake
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/*.cl")
list(LENGTH paths count)

set(delimiter volley_kernel)
set(longest_piece 16000) # MSVC refuses a longer literal, but joins several.
set(entries "")
foreach(path IN LISTS paths)
  file(READ "${ROOT}/${path}" text)
  if(text MATCHES "\\)${delimiter}\"")
    message(FATAL_ERROR "${path} contains the delimiter of the string that embeds it: ${delimiter}")
  endif()
  string(APPEND entries "      {\"${path}\"sv, ")
  string(LENGTH "${text}" length)
  foreach(start RANGE 0 ${length} ${longest_piece})
    string(SUBSTRING "${text}" ${start} ${longest_piece} piece)
    string(APPEND entries "R\"${delimiter}(${piece})${delimiter}\"sv ")
  endforeach()
  string(APPEND entries "},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Generated from kernels/ by cmake/embed_kernels.cmake.
#include <array>
#include <span>
#include <string_view>

#include \"codegen/embedded.hpp\"

namespace volley::detail {

std::span<const embedded_file> embedded_files() {
  using namespace std::string_view_literals;
  static constexpr std::array<embedded_file, ${count}> files{{
${entries}  }};
  return files;
}

}  // namespace volley::detail
")
