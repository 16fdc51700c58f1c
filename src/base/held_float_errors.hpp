#pragma once

#include <cfenv>

namespace glung {

// While it lives, floating-point errors neither trap nor leave a flag. Programs in Free Pascal and
// Delphi run with traps on, and must survive arithmetic that we do and Mesa does not.
class HeldFloatErrors {
 public:
  HeldFloatErrors() { std::feholdexcept(&callers_); }
  ~HeldFloatErrors() { std::fesetenv(&callers_); }
  HeldFloatErrors(const HeldFloatErrors&) = delete;
  HeldFloatErrors& operator=(const HeldFloatErrors&) = delete;

 private:
  std::fenv_t callers_;
};

}  // namespace glung
