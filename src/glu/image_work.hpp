#pragma once

#include <new>
#include <stdexcept>

#include "base/held_float_errors.hpp"
#include "gl/api.hpp"

namespace glung {

// The result of the work, or GLU_OUT_OF_MEMORY. The filters also compute on padding and on lanes
// that they throw away, so the caller's floating-point traps are held off meanwhile.
template <class Work>
GLint run_image_work(const Work& work) {
  const HeldFloatErrors held;
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return GLU_OUT_OF_MEMORY;
  } catch (const std::length_error&) {
    return GLU_OUT_OF_MEMORY;
  }
}

}  // namespace glung
