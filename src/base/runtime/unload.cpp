// Part of each shared library that carries its own libstdc++. That sets 72 kB aside for exceptions
// when it is loaded and never frees them, so a plug-in would leak them at each unloading.
#include <cstddef>

#ifdef __GLIBCXX__
namespace __gnu_cxx {
void __freeres() noexcept;
}

namespace {

[[gnu::destructor]] void free_reserve_for_exceptions() {
  __gnu_cxx::__freeres();
}

}  // namespace
#endif
