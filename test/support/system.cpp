#include "support/system.hpp"

#ifdef _WIN32

#include <windows.h>
// This needs that.
#include <tlhelp32.h>

namespace volley::test {

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::ptrdiff_t live_threads() {
  HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
  THREADENTRY32 each{};
  each.dwSize = sizeof each;
  std::ptrdiff_t count = 0;
  for (BOOL found = Thread32First(all, &each); found; found = Thread32Next(all, &each))
    count += each.th32OwnerProcessID == GetCurrentProcessId() ? 1 : 0;
  CloseHandle(all);
  return count;
}

std::size_t host_bytes() {
  auto* const heap = reinterpret_cast<HANDLE>(_get_heap_handle());
  std::size_t bytes = 0;
  HeapLock(heap);
  for (PROCESS_HEAP_ENTRY each{}; HeapWalk(heap, &each);)
    bytes += (each.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0 ? each.cbData : 0;
  HeapUnlock(heap);
  return bytes;
}

void* loaders_function(const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(LoadLibraryW(L"OpenCL.dll"), name));
}

bool redirect_import(const char* name, void* replacement) {
  HMODULE dll = GetModuleHandleW(L"volley.dll");
  auto* const base = reinterpret_cast<char*>(dll != nullptr ? dll : GetModuleHandleW(L"libvolley.dll"));
  if (base == nullptr) return false;
  const auto* headers = reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
  const DWORD imports = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  void* const original = loaders_function(name);
  for (const auto* from = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(base + imports); from->Name != 0; ++from) {
    for (auto** entry = reinterpret_cast<void**>(base + from->FirstThunk); *entry != nullptr; ++entry) {
      if (*entry != original) continue;
      DWORD rights = 0;
      VirtualProtect(entry, sizeof *entry, PAGE_READWRITE, &rights);
      *entry = replacement;
      VirtualProtect(entry, sizeof *entry, rights, &rights);
      return true;
    }
  }
  return false;
}

}  // namespace volley::test

#else

#include <dlfcn.h>
#include <unistd.h>

#ifdef __APPLE__
#include <libproc.h>
#include <malloc/malloc.h>
#else
#include <malloc.h>

#include <filesystem>
#include <iterator>
#endif

namespace volley::test {

int process_id() { return getpid(); }

#ifdef __APPLE__
std::ptrdiff_t live_threads() {
  proc_taskinfo task{};
  proc_pidinfo(getpid(), PROC_PIDTASKINFO, 0, &task, sizeof task);
  return task.pti_threadnum;
}

std::size_t host_bytes() { return mstats().bytes_used; }
#else
std::ptrdiff_t live_threads() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

std::size_t host_bytes() { return mallinfo2().uordblks; }
#endif

void* loaders_function(const char* name) { return dlsym(RTLD_NEXT, name); }

bool redirect_import(const char* /*name*/, void* /*replacement*/) { return false; }

}  // namespace volley::test

#endif
