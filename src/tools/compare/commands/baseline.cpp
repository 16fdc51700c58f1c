#include "tools/compare/commands/baseline.hpp"

#include <fmt/core.h>

#include "tools/compare/format/families.hpp"
#include "tools/compare/system/system.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {

Baseline::Baseline(const std::filesystem::path& path, const std::string& library,
                   const std::string& source, const std::string& renderer)
    : path_(path),
      file_(path),
      writer_(file_.stream(), {library, source, renderer, processor_name()}) {}

void Baseline::add(Job job, Outcome outcome, std::uint64_t occurrences) {
  if (outcome.kind != Outcome::Kind::returned) {
    return leave_out("the library " + outcome.failure, std::max<std::uint64_t>(occurrences, 1));
  }
  ++cases_by_family_[family_of(job).name];
  writer_.add(
      {std::move(job), std::move(outcome.reply.trace), outcome.reply.nanoseconds, occurrences});
  file_.check();
}

void Baseline::leave_out(const std::string& reason, std::uint64_t occurrences) {
  left_out_[reason] += occurrences;
}

void Baseline::finish() {
  if (!cases_by_family_.empty()) {
    writer_.finish();
    file_.commit();
  }
  for (const auto& [reason, count] : left_out_) {
    say(fmt::format("left out {}: {}", counted(count, "case"), reason));
  }
  if (cases_by_family_.empty()) {
    throw std::runtime_error(fmt::format("no case is left to save in {}", path_.string()));
  }

  std::uint64_t total = 0;
  std::string list;
  for (const auto& [family, count] : cases_by_family_) {
    list += fmt::format("{}{} {}", total > 0 ? ", " : "", family, count);
    total += count;
  }
  say(fmt::format("saved {} in {} ({})", counted(total, "case"), path_.string(), list));
  const std::uint64_t mebibytes =
      ((writer_.memory_to_read() >> 20) + 1) * Limits::records_in_memory;
  if (mebibytes > Limits().mebibytes) {
    say(fmt::format("one case is so large that replay will need --memory {} or more", mebibytes));
  }
}

}  // namespace glung::compare
