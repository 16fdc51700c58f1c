// The recorder captures only what the program asked for. The results come from performing each
// distinct job again on the program's own GLU, exactly as a replay will on the candidate.
#include <fmt/core.h>

#include <fstream>
#include <set>
#include <unordered_map>

#include "tools/compare/commands/baseline.hpp"
#include "tools/compare/commands/commands.hpp"
#include "tools/compare/commands/program.hpp"
#include "tools/compare/format/families.hpp"
#include "tools/compare/progress.hpp"
#include "tools/compare/recorder/spool.hpp"
#include "tools/compare/system/linux/children.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

namespace fs = std::filesystem;

// Calls visit(header, body) for each whole entry, for as long as that returns true.
void read_spool(const fs::path& folder, const auto& visit) {
  const std::set<fs::path> paths(fs::directory_iterator(folder), {});
  for (const fs::path& path : paths) {
    if (path.extension() == failed_extension) {
      throw std::runtime_error(fmt::format(
          "the program's calls could not all be written to {}; point TMPDIR at a disk with room",
          folder.string()));
    }
    std::ifstream file(path, std::ios::binary);
    std::uint64_t left = file_size(path);
    SpoolHeader header;
    while (file.read(reinterpret_cast<char*>(&header), sizeof header) &&
           left >= sizeof header + header.size) {
      left -= sizeof header + header.size;
      Bytes body(header.size);
      file.read(reinterpret_cast<char*>(body.data()), std::ssize(body));
      if (!visit(header, body)) return;
    }
  }
}

struct Census {
  std::unordered_map<std::uint64_t, std::uint64_t> occurrences;  // by hash
  std::set<std::string> libraries;
};

Census take_census(const fs::path& spool) {
  Census census;
  read_spool(spool, [&](const SpoolHeader& header, const Bytes& body) {
    census.occurrences[header.hash] += header.occurrences;
    if (!body.empty()) census.libraries.insert(decode<Sighting>(body).library);
    return true;
  });
  return census;
}

using Workers = std::map<std::string, Worker>;  // by library

void save(Sighting&& sighting, std::uint64_t occurrences, Workers& workers, Baseline& baseline) {
  auto& [job, omission, is_sequel, library] = sighting;
  if (omission.empty() && !family_of(job).is_well_formed(job)) omission = "too large to replay";
  if (!omission.empty()) return baseline.leave_out(omission, occurrences);
  // A sequel's calls are counted and timed in other cases.
  Outcome outcome = workers.at(library).perform(job, !is_sequel);
  baseline.add(std::move(job), std::move(outcome), is_sequel ? 0 : occurrences);
}

void save_all(const RecordedProgram& program, Census& census, Workers& workers,
              Baseline& baseline) {
  Progress progress(census.occurrences.size());
  read_spool(program.spool(), [&](const SpoolHeader& header, const Bytes& body) {
    std::uint64_t& unsaved = census.occurrences[header.hash];
    if (body.empty() || unsaved == 0) return true;
    progress.step("saving the results");
    save(decode<Sighting>(body), std::exchange(unsaved, 0), workers, baseline);
    return !program.is_interrupted();
  });
  for (const auto& [hash, unsaved] : census.occurrences) {
    if (unsaved > 0) baseline.leave_out("glu-compare was interrupted", unsaved);
  }
}

}  // namespace

void check_can_record() {}

void record(const fs::path& file, const std::vector<std::string>& command, Limits limits) {
  Worker::check_gl(limits);
  RecordedProgram program;
  if (const int status = program.run(command); status != 0) {
    say(fmt::format("{} {}", command[0], describe_exit(status)));
  }

  Census census = take_census(program.spool());
  if (census.libraries.empty()) {
    throw std::runtime_error(fmt::format(
        "no GLU calls were seen in {}: it made none, has GLU linked in statically, is for another "
        "architecture, or sets LD_PRELOAD itself",
        command[0]));
  }
  Workers workers;
  std::string libraries;
  for (const std::string& library : census.libraries) {
    workers.try_emplace(library, library, limits).first->second.check_watchable();
    libraries += (libraries.empty() ? "" : " and ") + library;
  }

  Baseline baseline(file, libraries, shell_command(command), workers.begin()->second.renderer());
  save_all(program, census, workers, baseline);
  baseline.finish();
}

}  // namespace glung::compare
