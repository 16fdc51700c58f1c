// Finds out, in a child and before this process has a context, whether faulty trims crash Mesa.
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

#include "support/libraries.hpp"
#include "tools/cases/nurbs/case.hpp"
#include "tools/harness/context.hpp"

namespace glung::test {

const bool mesa_survives_faulty_trims = [] {
  if (fork() == 0) {
    const harness::Context context;
    for (int index = 0; index < 130; ++index) {
      harness::Random random(1, index);
      const auto job = cases::Nurbs::generate(random);
      if (cases::Nurbs::has_faulty_trims(job)) cases::Nurbs::perform(job, mesa());
    }
    _exit(0);
  }
  int status = 0;
  wait(&status);
  if (status != 0) std::fputs("This Mesa crashes on faulty trims, and is given none.\n", stderr);
  return status == 0;
}();

}  // namespace glung::test
