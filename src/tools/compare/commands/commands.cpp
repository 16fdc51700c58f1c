#include "tools/compare/commands/commands.hpp"

#include "tools/compare/text.hpp"

namespace glung::compare {

Comparison::Settings CompareOptions::settings(std::vector<std::string> command) const {
  command.insert(command.begin(), tool);
  command.insert(command.end(), repeated_options.begin(), repeated_options.end());
  if (by_specification) command.emplace_back("--spec");
  return {{ulps, false}, timed, figures, shown, shell_command(command), by_specification};
}

Results CompareOptions::results(std::string_view reference, std::string_view source,
                                Comparison& comparison, const Worker& candidates_worker) const {
  return {printable(reference),
          printable(candidate.string()),
          printable(source),
          ulps,
          timed,
          candidates_worker.entry_points_called(),
          {},
          comparison.finish(),
          printable(candidates_worker.renderer())};
}

}  // namespace glung::compare
