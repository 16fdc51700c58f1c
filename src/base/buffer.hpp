#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>

#include "base/invariant.hpp"

namespace glung {

// A growing array that never initialises its elements and holds the first few in itself, so that
// a new object does a small job without a string of allocations.
template <class T, std::size_t inline_capacity, class Allocator = std::allocator<T>>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() noexcept : data_(inline_) {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { free_heap(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  [[nodiscard]] const T* begin() const { return data_; }
  [[nodiscard]] const T* end() const { return data_ + size_; }
  T& back() { return (*this)[size_ - 1]; }

  T& operator[](std::size_t index) {
    GLU_NG_ASSERT(index < size_);
    return data_[index];
  }
  const T& operator[](std::size_t index) const {
    GLU_NG_ASSERT(index < size_);
    return data_[index];
  }

  void clear() { size_ = 0; }
  // Room that is not used costs only addresses, whereas growing holds two copies.
  void clear(std::size_t expected_size) {
    clear();
    reserve(expected_size);
  }
  void pop_back() { --size_; }
  void push_back(T value) { *extend(1) = value; }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) [[unlikely]] {
      grow(capacity);
    }
  }

  void resize(std::size_t size) {
    reserve(size);
    size_ = size;
  }

  void resize_to_at_least(std::size_t size) {
    if (size > size_) resize(size);
  }

  void assign(std::size_t size, T value) {
    clear();
    std::fill_n(extend(size), size, value);
  }

  // Appends `count` elements and returns the first of them.
  T* extend(std::size_t count) {
    resize(size_ + count);
    return end() - count;
  }

  // Empties the buffer and gives its memory back.
  void release() {
    free_heap();
    data_ = inline_;
    size_ = 0;
    capacity_ = inline_capacity;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t capacity) {
    capacity = std::max(capacity, 2 * capacity_);
    T* const larger = Allocator().allocate(capacity);
    std::memcpy(larger, data_, size_ * sizeof(T));
    free_heap();
    data_ = larger;
    capacity_ = capacity;
  }

  void free_heap() {
    if (data_ != inline_) Allocator().deallocate(data_, capacity_);
  }

  T* data_;
  std::size_t size_ = 0;
  std::size_t capacity_ = inline_capacity;
  union {
    T inline_[inline_capacity];
  };
};

}  // namespace glung
