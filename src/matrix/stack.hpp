#pragma once

#include <array>
#include <cstddef>

#include "matrix/matrix.hpp"

namespace glung::matrix {

class Stack {
 public:
  static constexpr int deepest = 32;

  explicit Stack(int max_depth = deepest) : last_(&entries_[max_depth - 1]) {}
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;

  Matrix4f& top() { return *top_; }
  const Matrix4f& top() const { return *top_; }
  std::ptrdiff_t depth() const { return top_ - entries_.data() + 1; }
  std::ptrdiff_t max_depth() const { return last_ - entries_.data() + 1; }

  // Each returns false, and changes nothing, at its end of the stack.
  bool push() {
    if (top_ == last_) return false;
    const Matrix4f& below = *top_;
    *++top_ = below;
    return true;
  }
  bool pop() {
    if (top_ == entries_.data()) return false;
    --top_;
    return true;
  }

 private:
  alignas(64) std::array<Matrix4f, deepest> entries_;
  Matrix4f* top_ = entries_.data();
  const Matrix4f* last_;
};

}  // namespace glung::matrix
