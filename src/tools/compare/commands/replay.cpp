#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "tools/compare/commands/commands.hpp"
#include "tools/compare/commands/versions.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/compare/format/recording.hpp"
#include "tools/compare/progress.hpp"
#include "tools/compare/system/system.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

// Calls visit(case, number, whether the options select it). Each family numbers its own from 0.
Origin read_cases(const std::filesystem::path& path, const CompareOptions& options,
                  const auto& visit) try {
  std::error_code told_below;
  if (exists(path, told_below) && !is_regular_file(path)) throw BadRecording("is not a plain file");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadRecording(fmt::format("cannot be read: {}", std::strerror(errno)));

  RecordingReader reader(file, options.limits.memory_for_record());
  std::array<std::uint64_t, std::variant_size_v<Job>> numbers{};
  while (auto next = reader.next()) {
    const std::uint64_t number = numbers[next->job.index()]++;
    visit(*next, number,
          options.wants(family_of(next->job).name) && options.only_case.value_or(number) == number);
  }
  return reader.origin();
} catch (const BadRecording& error) {
  throw std::runtime_error(fmt::format("{} {}", path.string(), error.what()));
}

}  // namespace

Results replay(const std::filesystem::path& file, const CompareOptions& options) {
  cap_memory(options.limits.memory());
  // The checksum is at the end, and nothing from a damaged file should reach the library.
  std::uint64_t total = 0;
  const Origin origin = read_cases(
      file, options, [&](const Case&, std::uint64_t, bool selected) { total += selected; });
  if (total == 0) {
    throw std::runtime_error(
        fmt::format("{} has no such cases; leave out --family and --case", file.string()));
  }

  Worker candidate(options.candidate, options.limits);
  VersionFilter versions;
  versions.heed(candidate, "candidate");
  auto settings = options.settings({"replay", file.string(), options.candidate.string()});
  settings.tolerance.other_driver = origin.renderer != candidate.renderer();
  Comparison comparison(settings);
  Progress progress(total);
  read_cases(file, options, [&](Case& next, std::uint64_t number, bool selected) {
    if (!selected) return candidate.follow(next.job);
    progress.step(family_of(next.job).name);
    if (!versions.admits(next.job)) return;
    const Outcome stored = {Outcome::Kind::returned, "", {std::move(next.trace), next.nanoseconds}};
    const bool timed = options.timed && next.occurrences > 0;
    comparison.add(next.job, number, stored, candidate.perform(next.job, timed), next.occurrences);
  });
  versions.check_some_admitted();

  Results results =
      options.results(fmt::format("{}, as recorded in {}", origin.library, file.string()),
                      origin.source, comparison, candidate);
  std::ranges::copy(versions.notes(), std::back_inserter(results.notes));
  if (settings.tolerance.other_driver) {
    results.notes.push_back(printable(fmt::format(
        "recorded on {}, so GL's own matrices and pictures are not compared", origin.renderer)));
  }
  if (options.timed && origin.processor != processor_name()) {
    results.notes.push_back(printable(fmt::format(
        "the reference was timed on {}, so the speeds also compare machines", origin.processor)));
  }
  return results;
}

}  // namespace glung::compare
