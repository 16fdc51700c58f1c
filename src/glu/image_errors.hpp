#pragma once

#include <new>
#include <stdexcept>

#include "gl/api.hpp"

namespace glung {

// The result of the work, or GLU_OUT_OF_MEMORY.
template <class Work>
GLint unless_out_of_memory(const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return GLU_OUT_OF_MEMORY;
  } catch (const std::length_error&) {
    return GLU_OUT_OF_MEMORY;
  }
}

}  // namespace glung
