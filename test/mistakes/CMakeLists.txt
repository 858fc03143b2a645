# The first error that each mistake gives must name its mend.
add_library(mended_mistakes OBJECT mistakes.cpp)
target_link_libraries(mended_mistakes PRIVATE volley::volley)
volley_warnings(mended_mistakes STRICT)

function(expect_mend mistake mend)
  foreach(compiler IN ITEMS ${CMAKE_CXX_COMPILER} ${other_compiler})
    cmake_path(GET compiler FILENAME name)
    volley_expect(mistake.${mistake}.${name} failure "error: [^\n]*${mend}"
      ${compiler} -std=c++20 -fsyntax-only -Wfatal-errors -D${mistake}
      "-I$<JOIN:$<TARGET_PROPERTY:mended_mistakes,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>"
      ${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp)
    set_tests_properties(mistake.${mistake}.${name} PROPERTIES ENVIRONMENT LC_ALL=C LABELS "${labels}")
    set(labels slow)
  endforeach()
endfunction()

expect_mend(HOST_LAMBDA "give the lambda `auto` parameters")
expect_mend(TRACED_IF "use vl::if_else")
expect_mend(UNDESCRIBED_STRUCT "members with BOOST_DESCRIBE_STRUCT")
expect_mend(HUGE_ELEMENT "up to 64 KiB")
expect_mend(DEREFERENCE "use vl::read")
expect_mend(REDUCE_TO_POINTER "write `auto sum = vl::reduce")
expect_mend(FUNCTION_AS_INIT "pass the initial value first")
expect_mend(INSERTER "give the container its size first")
expect_mend(THRUST_ORDER "the operator comes before the keys' equality")
expect_mend(DOT "write p..point::x. for a member")
expect_mend(STD_MATHEMATICS "write vl::sqrt")
expect_mend(HOST_SUM "declare it as vl::expr<float>")
expect_mend(INDEXED_VECTOR "capture its view")
expect_mend(CAPTURED_VECTOR "capture.its.view")
expect_mend(BODY_WITH_VALUE "gives no value: assign to a variable")
expect_mend(SORTED_FILTER "copy it first")
