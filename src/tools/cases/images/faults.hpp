// The faults of Mesa's that follow from a job's arguments. Those that depend on its values are
// found by the model.
#pragma once

#include <optional>

#include "tools/cases/images/case.hpp"

namespace glung::cases::images {

struct Fault {
  const char* correction;
  bool strays = false;        // Mesa may touch memory that is not its own.
  bool other_levels = false;  // Mesa loads other levels or none, and so meets other GL errors.
};

// Mesa refuses these with GLU_INVALID_ENUM.
bool is_beyond_mesa(const Job& job);
inline constexpr const char* beyond_mesa = "GL_RG and GL_HALF_FLOAT are accepted";

// For a job with valid arguments, whose first level has that size. One that strays comes first.
std::optional<Fault> find_fault(const Job& job, const Size& size);

// Mesa's buffer for this level lacks the padding that it tells GL to expect.
bool may_lack_padding(const Job& job, const Size& first_size, int halvings);

// Mesa leaves part of this level unwritten.
bool is_undefined(const Job& job, const Size& level_size);

}  // namespace glung::cases::images
