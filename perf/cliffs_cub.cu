#include "cub_cases.cuh"

perf::peer perf::cub_peer() { return on_cub::make_peer(cliff_cases<on_cub::cases>()); }
