#pragma once

#include <filesystem>

#include "tools/compare/worker/protocol.hpp"

namespace glung::compare {

// The life of a child process: loads the library, greets, and performs jobs until it is killed.
// Given no library, it only tries to make a GL context.
[[noreturn]] void serve(const std::filesystem::path& library, const Channel& parent, Ledger& ledger,
                        std::size_t memory);

}  // namespace glung::compare
