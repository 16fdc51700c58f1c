#pragma once

#include <array>

#include "matrix/matrix.hpp"

namespace glung::matrix {

class Stack {
 public:
  static constexpr int deepest = 32;

  explicit Stack(int max_depth = deepest) : max_depth_(max_depth) {}

  Matrix4f& top() { return entries_[depth_ - 1]; }
  const Matrix4f& top() const { return entries_[depth_ - 1]; }
  int depth() const { return depth_; }
  int max_depth() const { return max_depth_; }

  // Each returns false, and changes nothing, at its end of the stack.
  bool push() {
    if (depth_ == max_depth_) return false;
    entries_[depth_] = top();
    ++depth_;
    return true;
  }
  bool pop() {
    if (depth_ == 1) return false;
    --depth_;
    return true;
  }

 private:
  alignas(64) std::array<Matrix4f, deepest> entries_;
  int depth_ = 1;
  int max_depth_;
};

}  // namespace glung::matrix
