#ifdef _WIN32

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include "runtime/system.hpp"

#include <windows.h>
// These need that.
#include <aclapi.h>
#include <process.h>

namespace volley::detail {
namespace {

using owned_handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// For what has no import library. The DLL must be loaded.
template <class Function>
Function* function_in(const wchar_t* dll, const char* name) {
  return reinterpret_cast<Function*>(reinterpret_cast<void (*)()>(GetProcAddress(GetModuleHandleW(dll), name)));
}

bool is_this_user(PSID who) {
  alignas(TOKEN_USER) std::byte room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
  HANDLE opened = nullptr;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened)) return false;
  const owned_handle token(opened, CloseHandle);
  DWORD size = 0;
  return GetTokenInformation(opened, TokenUser, room, sizeof room, &size) &&
         EqualSid(who, reinterpret_cast<TOKEN_USER*>(room)->User.Sid);
}

bool is_trusted(PSID who) {
  return IsWellKnownSid(who, WinLocalSystemSid) || IsWellKnownSid(who, WinBuiltinAdministratorsSid) ||
         IsWellKnownSid(who, WinCreatorOwnerRightsSid) || is_this_user(who);
}

bool lets_a_stranger_write(ACCESS_ALLOWED_ACE& entry) {
  constexpr ACCESS_MASK writing =
      FILE_WRITE_DATA | FILE_APPEND_DATA | WRITE_DAC | WRITE_OWNER | GENERIC_WRITE | GENERIC_ALL;
  if (entry.Header.AceType == ACCESS_DENIED_ACE_TYPE || (entry.Header.AceFlags & INHERIT_ONLY_ACE) != 0) return false;
  // The rarer kinds of entry name their user elsewhere.
  return (entry.Mask & writing) != 0 &&
         (entry.Header.AceType != ACCESS_ALLOWED_ACE_TYPE || !is_trusted(&entry.SidStart));
}

}  // namespace

bool other_threads_were_killed() {
  static const auto ask = function_in<BOOLEAN NTAPI()>(L"ntdll.dll", "RtlDllShutdownInProgress");
  return ask != nullptr && ask() != 0;
}

// In a DLL, `std::atexit` adds to a list of the DLL's own, which runs after the other threads have been killed.
void at_exit(void (*handler)()) {
  HMODULE library = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     reinterpret_cast<LPCWSTR>(handler), &library);
#ifdef _UCRT
  _crt_atexit(handler);
#else
  function_in<int(void (*)())>(L"msvcrt.dll", "atexit")(handler);
#endif
}

void on_fork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

void sleep_briefly(std::chrono::duration<double> time) {
  constexpr DWORD high_resolution = 2;  // From Windows 10, version 1803. Older headers lack its name.
  using ticks = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
  LARGE_INTEGER due;
  due.QuadPart = -std::chrono::ceil<ticks>(time).count();  // A negative time counts from now.
  if (due.QuadPart >= 0) return;
  const owned_handle timer(CreateWaitableTimerExW(nullptr, nullptr, high_resolution, TIMER_ALL_ACCESS), CloseHandle);
  if (timer && SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE)) {
    WaitForSingleObject(timer.get(), INFINITE);
  } else {
    std::this_thread::sleep_for(time);
  }
}

bool is_private(const std::filesystem::path& path) {
  PSID owner = nullptr;
  PACL rights = nullptr;
  PSECURITY_DESCRIPTOR description = nullptr;
  if (GetNamedSecurityInfoW(path.c_str(), SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                            &owner, nullptr, &rights, nullptr, &description) != ERROR_SUCCESS)
    return false;
  const std::unique_ptr<void, decltype(&LocalFree)> held(description, LocalFree);
  // With no list of rights, everyone has them all.
  if (owner == nullptr || rights == nullptr || !is_trusted(owner)) return false;
  for (DWORD index = 0; index < rights->AceCount; ++index) {
    void* entry = nullptr;
    if (!GetAce(rights, index, &entry) || lets_a_stranger_write(*static_cast<ACCESS_ALLOWED_ACE*>(entry))) return false;
  }
  return true;
}

bool may_add_files_to(const std::filesystem::path& folder) {
  HANDLE opened = CreateFileW(folder.c_str(), FILE_ADD_FILE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return opened != INVALID_HANDLE_VALUE && CloseHandle(opened);
}

std::filesystem::path environment_path(const char* name) {
  const std::string_view letters = name;
  const wchar_t* value = _wgetenv(std::wstring(letters.begin(), letters.end()).c_str());
  return value != nullptr ? value : L"";
}

bool errors_go_to_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace volley::detail

#endif
