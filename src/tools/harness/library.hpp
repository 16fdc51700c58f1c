#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tools/harness/opengl.hpp"

namespace glung::harness {

// The entry points of a GLU, called as glu.gluSphere(...). One that it lacks is null.
struct Library {
  // Loads the file privately, and for good, so that any number of GLUs can stand side by side.
  // Throws std::runtime_error with the cause.
  explicit Library(const std::filesystem::path& file);

  std::filesystem::path path;
  std::vector<std::string> missing;

#define GLU_ENTRY_POINT(name) \
  decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
};

// Whether the library's GL calls arrive in the current context. If they do not, two libraries
// agree for the wrong reason.
bool reaches_context(const Library& glu);

}  // namespace glung::harness
