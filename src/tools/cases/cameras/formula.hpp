// Holds a library's results against a formula of the specification's.
#pragma once

#include <functional>
#include <vector>

#include "tools/harness/trace.hpp"

namespace glung::cases {

using Numbers = std::vector<double>;

// The specification asks for no precision. So a result may be off by as much as the formula's own
// moves when each input changes by a few steps of a float.
class Formula {
 public:
  Formula(const std::function<Numbers(const Numbers&)>& formula, Numbers inputs);

  // Not so if an input is huge, tiny or no number, or if the formula is all but singular there.
  [[nodiscard]] bool is_defined() const { return is_defined_; }
  // Of the event's values from `first` on.
  [[nodiscard]] bool is_met_by(const harness::Event& event, std::size_t first) const;

 private:
  Numbers results_, play_;
  bool is_defined_ = true;
};

// Whether floats can hold the number, and products of a few like it.
bool is_moderate(double number);

// Both are 4x4, by columns.
Numbers matrix_product(std::span<const double> left, std::span<const double> right);

}  // namespace glung::cases
