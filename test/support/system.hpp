// What the tests ask of the operating system.
#pragma once

#include <cstddef>
#include <cstdlib>

#ifdef _WIN32
inline int setenv(const char* name, const char* value, int overwrites) {
  return overwrites != 0 || std::getenv(name) == nullptr ? _putenv_s(name, value) : 0;
}
inline int unsetenv(const char* name) { return _putenv_s(name, ""); }
#endif

namespace volley::test {

int process_id();
std::ptrdiff_t live_threads();
/// What is in use on the heap.
std::size_t host_bytes();

/// The OpenCL loader's function of that name, even though this program defines one.
void* loaders_function(const char* name);
/// Has Volley's DLL call `replacement` for that function, as a shared library on Linux does by itself. Gives whether
/// there was anything to change.
bool redirect_import(const char* name, void* replacement);

}  // namespace volley::test
