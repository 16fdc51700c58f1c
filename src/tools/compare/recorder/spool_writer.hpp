#pragma once

#include <mutex>

#include "tools/compare/recorder/spool.hpp"

namespace glung::compare::recorder {

// Guards all that the program's threads share. It is never held during a call, nor across a fork.
std::mutex& shared_state();

// The sighting's library is the one that holds the entry point.
void add_to_spool(Sighting sighting, const void* entry_point, int occurrences = 1);

}  // namespace glung::compare::recorder
