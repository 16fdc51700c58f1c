#include "tools/cases/cameras/formula.hpp"

#include <algorithm>
#include <cmath>

namespace glung::cases {

Formula::Formula(const std::function<Numbers(const Numbers&)>& formula, Numbers inputs)
    : results_(formula(inputs)) {
  double largest = 0;
  for (const double result : results_) largest = std::max(largest, std::abs(result));
  play_.assign(results_.size(), 1e-6 * largest);
  for (double& input : inputs) {
    is_defined_ &= is_moderate(input);
    const double given = input;
    input *= 1 + 2e-6;
    const Numbers moved = formula(inputs);
    input = given;
    for (std::size_t i = 0; i < play_.size(); ++i) play_[i] += std::abs(moved[i] - results_[i]);
  }
  for (const double play : play_) is_defined_ &= largest < 1e30 && play <= 0.01 * largest + 1e-9;
}

bool Formula::is_met_by(const harness::Event& event, std::size_t first) const {
  for (std::size_t i = 0; i < results_.size(); ++i) {
    if (!(std::abs(number_at(event, first + i) - results_[i]) <= play_[i])) return false;
  }
  return true;
}

bool is_moderate(double number) {
  return number == 0 || (std::abs(number) > 1e-9 && std::abs(number) < 1e9);
}

Numbers matrix_product(std::span<const double> left, std::span<const double> right) {
  Numbers product(16);
  for (std::size_t i = 0; i < 16; ++i) {
    for (std::size_t k = 0; k < 4; ++k) product[i] += left[4 * k + i % 4] * right[i / 4 * 4 + k];
  }
  return product;
}

}  // namespace glung::cases
