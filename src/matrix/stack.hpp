#pragma once

#include <array>

#include "matrix/matrix.hpp"

namespace glung::matrix {

class Stack {
 public:
  static constexpr int deepest = 32;

  explicit Stack(int max_depth = deepest) : max_depth_(max_depth) {}

  Matrix4f& top() { return top_; }
  const Matrix4f& top() const { return top_; }
  int depth() const { return saved_count_ + 1; }
  int max_depth() const { return max_depth_; }

  // Each returns false, and changes nothing, at its end of the stack.
  bool push() {
    if (depth() == max_depth_) return false;
    saved_[saved_count_++] = top_;
    return true;
  }
  bool pop() {
    if (saved_count_ == 0) return false;
    top_ = saved_[--saved_count_];
    return true;
  }

 private:
  alignas(64) Matrix4f top_;
  std::array<Matrix4f, deepest - 1> saved_;
  int saved_count_ = 0;
  int max_depth_;
};

}  // namespace glung::matrix
