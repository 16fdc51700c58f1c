// The recorder is preloaded into the program, and Windows' loader has no such means.
#include "tools/compare/commands/commands.hpp"

namespace glung::compare {

void check_can_record() {
  throw std::runtime_error(
      "record works on Linux only; here, `run GLU --save FILE` saves a library's results");
}

void record(const std::filesystem::path& /*file*/, const std::vector<std::string>& /*program*/,
            Limits /*limits*/) {
  check_can_record();
}

}  // namespace glung::compare
