#pragma once

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#ifdef __APPLE__
#ifndef CL_SILENCE_DEPRECATION
#define CL_SILENCE_DEPRECATION
#endif
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

static_assert(sizeof(size_t) == sizeof(cl_ulong),
              "Volley needs a 64-bit host, since kernels take its sizes as 64 bits: build for a 64-bit target");
