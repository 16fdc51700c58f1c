// The system's loader of shared libraries.
#pragma once

#include <filesystem>

namespace glung::harness {

// Loads that very file, such that its GL calls reach the program's spies. Throws
// std::runtime_error with the cause.
void* load_privately(const std::filesystem::path& absolute_path);

// Null if the library has no such function.
void* find_export(void* library, const char* name);

}  // namespace glung::harness
