// volley-tune, but it prints the fastest shapes as rows for src/primitive/NAME/tuning.hpp.
#include "tuner.hpp"

int main(int argc, char** argv) { return volley::tools::tune(argc, argv, volley::tools::destination::source); }
