// Finds GL's functions on first use, so that the library loads where there is no GL.
#pragma once

#include <mutex>

namespace glung::gl {

using Address = void (*)();

// Null if no GL library has the name. An address does not mean that the context has the function.
Address find(const char* name);

// Readies GLAD to bind functions through find(), one thread at a time.
std::unique_lock<std::recursive_mutex> lock_binding();

}  // namespace glung::gl
