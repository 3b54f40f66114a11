// Rust's standard library needs this one function of a DLL that Wine 8 lacks. It is never shipped.

#include <windows.h>
// After windows.h, which it needs.
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
  return RtlGenRandom(bytes, (ULONG)count);
}
