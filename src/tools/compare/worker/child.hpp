#pragma once

#include "tools/compare/worker/protocol.hpp"

namespace glung::compare {

// The life of a child process: loads the library, greets, and performs jobs until it is killed.
[[noreturn]] void serve(const Pipe& parent, Ledger& ledger);

}  // namespace glung::compare
