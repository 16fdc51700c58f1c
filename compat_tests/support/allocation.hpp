// Watches and fails the allocations that our shared library, ours(), makes on this thread.
#pragma once

#include <cstddef>

#include "support/catch.hpp"

namespace glung::test {

class AllocationWatch {
 public:
  static constexpr long none = -1;

  // Makes the allocation of that number, from 0, fail.
  explicit AllocationWatch(long failing = none);
  // For another library, given an address in it and a call that makes it allocate.
  AllocationWatch(long failing, const void* in_library, void (*allocate_in_it)());
  ~AllocationWatch();
  AllocationWatch(const AllocationWatch&) = delete;
  AllocationWatch& operator=(const AllocationWatch&) = delete;

  bool has_failed() const;
  std::size_t live_bytes() const;
  std::size_t peak_bytes() const;
};

// Repeats the work, failing its first allocation, then its second, and so on until none is left.
// The work deletes its objects, and returns whether it was told of the failure, by a null object
// or GLU_OUT_OF_MEMORY.
template <class Work>
void fail_each_allocation(Work work) {
  for (long failing = 0;; ++failing) {
    INFO("failing allocation " << failing);
    const AllocationWatch watch(failing);
    const bool told = work();
    REQUIRE(told == watch.has_failed());
    REQUIRE(watch.live_bytes() == 0);
    if (!watch.has_failed()) {
      REQUIRE(failing > 0);
      return;
    }
  }
}

}  // namespace glung::test
