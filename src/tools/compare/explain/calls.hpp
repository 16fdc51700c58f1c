#pragma once

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// A job as the calls that it makes and the GL state that it sets, with long lists cut short.
struct Calls {
  std::string chief;  // the entry point that does the work
  std::vector<std::string> lines;
};

Calls calls_of(const Job& job);

}  // namespace glung::compare
