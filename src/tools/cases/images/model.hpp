// The right pixels, worked out one component at a time in the plainest way: Mesa's arithmetic
// without Mesa's faults.
#pragma once

#include <string>
#include <vector>

#include "tools/cases/images/case.hpp"

namespace glung::cases::images {

struct Answer {
  // gluScaleImage's output, or every mipmap level from the first on.
  std::vector<Texels> images;
  // A fault of Mesa's that these very values run into; empty if there is none.
  std::string fault;
};

// For a job with valid arguments. `size` is that of the output, or of the first level.
Answer model(const Job& job, const Size& size);

// The size of the first level, where GL sets no limit.
Size unlimited_size(const Job& job);
Size halved(const Size& size);

}  // namespace glung::cases::images
