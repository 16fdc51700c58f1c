// Finds GL's functions on first use, wherever the program has them.
#pragma once

#include <mutex>

namespace glung::gl {

using Address = void (*)();

// Null if no GL library has the name. An address does not mean that the context has the function.
Address find(const char* name);

#if defined(_WIN32) || defined(__EMSCRIPTEN__)
// The same, past any layer that the program has put in front of GL.
Address find_in_system(const char* name);
#endif

// Whether the address that find() gives may be kept. If not, it is for the current context alone.
bool serves_every_context(const char* name);

// Readies GLAD to bind functions through find(), one thread at a time.
std::unique_lock<std::recursive_mutex> lock_binding();

}  // namespace glung::gl
