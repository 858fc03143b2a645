// Finds the fastest shapes of the kernels on the default device, and keeps them in the tuning file.
#include "tuner.hpp"

int main(int argc, char** argv) { return volley::tools::tune(argc, argv, volley::tools::destination::tuning_file); }
