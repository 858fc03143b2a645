#pragma once

#include <chrono>
#include <filesystem>

// What the standard library does not do alike on Windows and elsewhere. Only system_*.cpp calls the operating system.
namespace volley::detail {

#ifdef _WIN32
inline constexpr bool is_windows = true;
/// True while Windows detaches the DLLs of a process that ends. The driver must not be called then.
bool other_threads_were_killed();
#else
inline constexpr bool is_windows = false;
constexpr bool other_threads_were_killed() { return false; }
#endif

/// Runs `handler` among the program's own exit handlers, even if the library is in a DLL, which then stays loaded.
void at_exit(void (*handler)());
/// Each may be null.
void on_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

/// Unlike `std::this_thread::sleep_for`, it does not round up to Windows' tick of 15 ms.
void sleep_briefly(std::chrono::duration<double> time);

/// Whether the path exists, and no other user but an administrator can write it.
bool is_private(const std::filesystem::path& path);
bool may_add_files_to(const std::filesystem::path& folder);
/// Empty if the variable is not set. On Windows, `getenv` would lose letters.
std::filesystem::path environment_path(const char* name);

/// Whether standard error is a terminal that takes escape sequences.
bool errors_go_to_terminal();

}  // namespace volley::detail
