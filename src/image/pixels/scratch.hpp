#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

namespace glung::image {

inline constexpr std::size_t cache_line = 64;

// Uninitialised room for some values, aligned so that no vector straddles two cache lines. A small
// image's needs no allocation.
template <class T, std::size_t local_bytes = 3072>
class Scratch {
 public:
  explicit Scratch(std::size_t count) {
    constexpr std::size_t most = std::numeric_limits<std::ptrdiff_t>::max() / sizeof(T);
    if (count > most) throw std::bad_alloc();
    const std::size_t bytes = count * sizeof(T) + cache_line;
    if (bytes > sizeof local_) allocated_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
    std::byte* const start = allocated_ ? allocated_.get() : local_;
    data_ =
        reinterpret_cast<T*>(start + (0 - reinterpret_cast<std::uintptr_t>(start)) % cache_line);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  T* data() const { return data_; }

 private:
  std::unique_ptr<std::byte[]> allocated_;
  T* data_;
  std::byte local_[local_bytes];
};

}  // namespace glung::image
