#include "base/per_thread.hpp"

#ifdef __linux__
#include <unistd.h>
#endif

namespace glung {

constinit void* main_thread = nullptr;

#ifdef __linux__
namespace {

// It runs first, since a statically linked program's own initialisers may call us.
[[gnu::constructor(101)]] void note_main_thread() {
  if (gettid() == getpid()) main_thread = __builtin_thread_pointer();
}

}  // namespace
#endif

}  // namespace glung
