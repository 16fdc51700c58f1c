// States what an algorithm relies on. The sanitizer and fuzz builds define GLU_NG_CHECKED and stop
// where it is false. Other builds never evaluate it, since the library must not abort a program.
#pragma once

#ifdef GLU_NG_CHECKED
#define GLU_NG_ASSERT(...) ((__VA_ARGS__) ? void() : __builtin_trap())
#else
#define GLU_NG_ASSERT(...) void(sizeof(!(__VA_ARGS__)))
#endif
