#pragma once

#include <string>

namespace glung::compare {

// "was killed by signal 11 (Segmentation fault)", from what waitpid() gave.
std::string describe_exit(int status);

// A child inherits what cap_memory() has set.
void lift_memory_cap();

}  // namespace glung::compare
