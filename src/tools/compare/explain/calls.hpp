#pragma once

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

// A job as the calls that it makes and the GL state that it sets, with long lists cut short.
struct Calls {
  std::string chief;  // the entry point that does the work
  std::vector<std::string> lines;
};

Calls calls_of(const Job& job);

// "leaves GL_TEXTURE_MAX_LEVEL at [3]", if the trace tells of GL state that was left behind.
std::optional<std::string> state_left_by(const harness::Trace& trace);

}  // namespace glung::compare
