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
#include "tools/compare/text.hpp"

namespace glung::compare {
namespace {

namespace fs = std::filesystem;

// Calls visit(hash, body) for each whole entry, for as long as that returns true.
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
      if (!visit(header.hash, body)) return;
    }
  }
}

struct Census {
  std::unordered_map<std::uint64_t, std::uint64_t> occurrences;  // by hash
  std::set<std::string> libraries;
};

Census take_census(const fs::path& spool) {
  Census census;
  read_spool(spool, [&](std::uint64_t hash, const Bytes& body) {
    ++census.occurrences[hash];
    if (!body.empty()) census.libraries.insert(decode<Sighting>(body).library);
    return true;
  });
  return census;
}

}  // namespace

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
        "architecture, or sets LD_PRELOAD itself (put glu-run before glu-compare)",
        command[0]));
  }
  std::map<std::string, Worker> workers;
  std::string libraries;
  for (const std::string& library : census.libraries) {
    workers.try_emplace(library, library, limits).first->second.check_watchable();
    libraries += (libraries.empty() ? "" : " and ") + library;
  }

  Baseline baseline(file, libraries, shell_command(command), workers.begin()->second.renderer());
  read_spool(program.spool(), [&, progress = std::make_unique<Progress>(census.occurrences.size())](
                                  std::uint64_t hash, const Bytes& body) {
    if (body.empty() || census.occurrences[hash] == 0) return true;
    const std::uint64_t occurrences = std::exchange(census.occurrences[hash], 0);
    auto [library, omission, job] = decode<Sighting>(body);
    progress->step("saving the results");
    if (omission.empty() && !family_of(job).is_well_formed(job)) omission = "too large to replay";
    if (omission.empty()) {
      Outcome outcome = workers.at(library).perform(job, true);
      baseline.add(std::move(job), std::move(outcome), occurrences);
    } else {
      baseline.leave_out(omission, occurrences);
    }
    return !program.is_interrupted();
  });
  for (const auto& [hash, occurrences] : census.occurrences) {
    if (occurrences > 0) baseline.leave_out("glu-compare was interrupted", occurrences);
  }
  baseline.finish();
}

}  // namespace glung::compare
