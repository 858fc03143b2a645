#pragma once

#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <cstddef>
#include <cstdlib>
#include <iostream>

namespace volley::test {

/// The number at `position` of the command line, or `usual` if there is none. It exits if that is below `least`.
inline std::size_t number_argument(int argc, char** argv, int position, long long usual, long long least) {
  long long number = usual;
  if (position < argc && (!boost::conversion::try_lexical_convert(argv[position], number) || number < least)) {
    std::cerr << argv[0] << ": \"" << argv[position] << "\" is not a number from " << least << " up\n";
    std::exit(EXIT_FAILURE);
  }
  return static_cast<std::size_t>(number);
}

}  // namespace volley::test
