#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

namespace glung::image {

inline constexpr std::size_t cache_line = 64;

// Uninitialised room for some values, aligned so that no vector straddles two cache lines. It is
// always on the heap, since programs call us on small stacks.
template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t count) {
    if (count > std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T)) throw std::bad_alloc();
    memory_ = std::make_unique_for_overwrite<std::byte[]>(count * sizeof(T) + cache_line);
  }

  T* data() const {
    const std::size_t to_next_line =
        (0 - reinterpret_cast<std::uintptr_t>(memory_.get())) % cache_line;
    return reinterpret_cast<T*>(memory_.get() + to_next_line);
  }

 private:
  std::unique_ptr<std::byte[]> memory_;
};

}  // namespace glung::image
