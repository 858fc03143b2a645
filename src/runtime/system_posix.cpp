#ifndef _WIN32

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "runtime/environment.hpp"
#include "runtime/system.hpp"

namespace volley::detail {

void at_exit(void (*handler)()) { std::atexit(handler); }

void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) { pthread_atfork(before, in_parent, in_child); }

void sleep_briefly(std::chrono::duration<double> time) { std::this_thread::sleep_for(time); }

bool is_private(const std::filesystem::path& path) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 && facts.st_uid == geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool may_add_files_to(const std::filesystem::path& folder) { return access(folder.c_str(), W_OK) == 0; }

std::filesystem::path environment_path(const char* name) { return environment(name); }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace volley::detail

#endif
