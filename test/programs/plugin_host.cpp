// Loads the plug-in named by its argument, uses it, closes it, and must then exit with 0.
#include <chrono>
#include <iostream>
#include <thread>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace {

/// What the plug-in's function gives, or 0 if there is no such plug-in.
int use_and_close(const char* path) {
#ifdef _WIN32
  HMODULE plugin = LoadLibraryA(path);
  if (!plugin) return std::cerr << "cannot load " << path << ": error " << GetLastError() << '\n', 0;
  const int sum = reinterpret_cast<int (*)()>(GetProcAddress(plugin, "plugin_sum"))();
  FreeLibrary(plugin);
#else
  void* const plugin = dlopen(path, RTLD_NOW);
  if (!plugin) return std::cerr << dlerror() << '\n', 0;
  const int sum = reinterpret_cast<int (*)()>(dlsym(plugin, "plugin_sum"))();
  dlclose(plugin);
#endif
  return sum;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return std::cerr << "usage: plugin_host PLUGIN\n", 1;
  const int sum = use_and_close(argv[1]);
  // A library thread that outlived its code would crash now.
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  return sum == 1 << 22 ? 0 : 1;
}
