// A stand-in for GL that draws nothing and adds each call to a running hash. It lets one program
// run alike natively, under qemu and under Wine.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

void mock_add_bytes(const void* bytes, std::size_t size);

// The bytes in a texel of the textures to come.
void mock_set_texel_size(std::size_t size);

// Returns the hash and starts a new one.
std::uint64_t mock_take_hash();

// On Windows: the context that the program has made current, or null.
using MockDriver = void* (*)(const char* name);
void mock_make_current(MockDriver driver);
}

template <class... Values>
void mock_add(const Values&... values) {
  (mock_add_bytes(&values, sizeof values), ...);
}
