#pragma once

#include "tools/harness/trace.hpp"

namespace glung::cases::nurbs {

// Of the pixels that either picture draws, the share in which a channel differs by over 1/16.
double share_that_differs(const harness::Picture& a, const harness::Picture& b);

}  // namespace glung::cases::nurbs
