// Finds the GLU that the program would have called, had the recorder not been preloaded.
#pragma once

#include "tools/compare/entry_points.hpp"

namespace glung::compare::recorder {

// Ends the program, as the loader would, if its GLU lacks the entry point.
void* real_address(entry::Index index);

// The path of the loaded file that holds an address.
const char* file_of(const void* address);

}  // namespace glung::compare::recorder
