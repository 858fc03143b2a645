// Gives glibc the integer types of macOS, where uint64_t and size_t are different types. test/platforms includes it.
#pragma once

#define _BITS_STDINT_INTN_H 1
#define _BITS_STDINT_UINTN_H 1

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned int;
using uint64_t = unsigned long long;
