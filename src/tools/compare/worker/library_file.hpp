#pragma once

#include <filesystem>

namespace glung::compare {

// Throws std::runtime_error with the cause unless this is a shared object for our own processor.
// The loader's words mislead here: for another architecture they are "No such file or directory".
void check_library_file(const std::filesystem::path& path);

}  // namespace glung::compare
