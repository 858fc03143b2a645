#include "cub_cases.cuh"

perf::peer perf::cub_peer() { return on_cub::make_peer(the_nine<on_cub::cases>()); }
