#include "base/simd.hpp"

#include <cstdlib>
#include <string_view>

namespace glung::simd {

#if defined(__x86_64__) || defined(__i386__)
const bool use_avx2 = [] {
  const char* choice = std::getenv("GLU_NG_SIMD");
  if (choice != nullptr && std::string_view(choice) == "baseline") return false;
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") != 0;
}();
#endif

}  // namespace glung::simd
