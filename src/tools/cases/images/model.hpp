// The right pixels, worked out one component at a time in the plainest way: Mesa's arithmetic
// without Mesa's faults.
#pragma once

#include <string>
#include <vector>

#include "tools/cases/images/case.hpp"

namespace glung::cases::images {

struct Raster {
  Layout layout;
  harness::Bytes bytes;
};

struct Answer {
  // gluScaleImage's output, or every mipmap level from the first on.
  std::vector<Raster> images;
  // A fault of Mesa's that these very values run into; empty if there is none.
  std::string fault;
};

// For a job with valid arguments. `size` is that of the output, or of the first level. The model
// is slow. So in an image of over 2^18 pixels it takes as right each row on which the two traces
// agree, if they also agree on the rows that it is made from.
Answer model(const Job& job, const Size& size, const harness::Trace& reference = {},
             const harness::Trace& candidate = {});

// The places in the answer of the first and the last image that the call has to show.
std::array<int, 2> images_shown(const Job& job, const Answer& answer);

// The size of the first level in a trace. GL's limits decide it, and Mesa gets it right.
Size first_size(const Job& job, const harness::Trace& trace);
// The size of the first level, where GL sets no limit.
Size unlimited_size(const Job& job);
Size halved(const Size& size);

}  // namespace glung::cases::images
