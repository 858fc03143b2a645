#include "volley_cases.hpp"

perf::peer perf::volley_peer() { return on_volley::make_peer(cliff_cases<on_volley::cases>()); }
