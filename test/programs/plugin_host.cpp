// Loads the plug-in named by its argument, uses it, closes it, and must then exit with 0.
#include <dlfcn.h>

#include <chrono>
#include <iostream>
#include <thread>

int main(int argc, char** argv) {
  void* const plugin = argc == 2 ? dlopen(argv[1], RTLD_NOW) : nullptr;
  if (!plugin) {
    std::cerr << (argc == 2 ? dlerror() : "usage: plugin_host PLUGIN") << '\n';
    return 1;
  }
  const int sum = reinterpret_cast<int (*)()>(dlsym(plugin, "plugin_sum"))();
  dlclose(plugin);
  // A library thread that outlived its code would crash now.
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  return sum == 1 << 22 ? 0 : 1;
}
