// Volley compiles after Microsoft's <windows.h> has defined its macros, and leaves them as they were.
// MinGW's library cannot be read with them, so it comes first.
#include <bits/stdc++.h>
#include <windows.h>

// MinGW's <windows.h> leaves these out of C++.
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char

#include <volley/interop/coroutine.hpp>
#include <volley/volley.hpp>

#if !defined(min) || !defined(max)
#error "the macros were not put back"
#endif

auto least(const volley::vector<int>& v) { return volley::reduce(v, 0, (volley::min)); }
