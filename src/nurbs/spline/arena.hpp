#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace glung::nurbs {

// Arrays that stay where they are until all are let go at once. Those of a small shape fit in the
// arena itself, and cost no allocation.
class Arena {
 public:
  Arena() noexcept { free_ = own_; }
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // The elements are not initialised.
  template <class T>
  std::span<T> take(std::size_t count) {
    const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
    if (bytes > free_.size()) [[unlikely]]
      add_block(std::max(bytes, 4 * own_.size()));
    T* const first = reinterpret_cast<T*>(free_.data());
    free_ = free_.subspan(bytes);
    return {first, count};
  }

  void release() {
    blocks_.clear();
    free_ = own_;
  }

 private:
  static constexpr std::size_t alignment = 16;

  [[gnu::noinline]] void add_block(std::size_t bytes) {
    blocks_.push_back(std::make_unique_for_overwrite<std::byte[]>(bytes));
    free_ = {blocks_.back().get(), bytes};
  }

  alignas(void*) std::array<std::byte, 2048> own_;
  std::span<std::byte> free_;
  std::vector<std::unique_ptr<std::byte[]>> blocks_;
};

}  // namespace glung::nurbs
