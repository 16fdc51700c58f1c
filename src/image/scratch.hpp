#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

namespace glung::image {

inline constexpr std::size_t cache_line = 64;

// The first place from there on at which no vector straddles two cache lines.
inline std::byte* at_cache_line(std::byte* from) {
  return from + (0 - reinterpret_cast<std::uintptr_t>(from)) % cache_line;
}

// Uninitialised room for some values. A small image's needs no allocation.
template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t count) {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(count + cache_line, sizeof(T), &bytes)) throw std::bad_alloc();
    if (bytes > sizeof local_) allocated_ = std::make_unique_for_overwrite<std::byte[]>(bytes);
    data_ = reinterpret_cast<T*>(at_cache_line(allocated_ ? allocated_.get() : local_));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  T* data() const { return data_; }

 private:
  std::unique_ptr<std::byte[]> allocated_;
  T* data_;
  std::byte local_[3072];
};

}  // namespace glung::image
