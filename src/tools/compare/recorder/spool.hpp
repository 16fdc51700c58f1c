// How the recorder hands a program's jobs to glu-compare. Each process appends to a file of its own
// before it passes a call on, so a job is kept even if a callback exits, throws or jumps away.
#pragma once

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

inline constexpr const char* spool_variable = "GLU_COMPARE_SPOOL";  // names the folder
// A process gives its file this extension when it cannot write to it.
inline constexpr const char* failed_extension = ".failed";

struct SpoolHeader {
  std::uint64_t hash = 0;  // of the encoded Sighting
  std::uint64_t size = 0;  // of the same, which follows; 0 if the process has written it before
  std::int64_t occurrences = 1;  // -1 takes one back
};

struct Sighting {
  Job job{};
  std::string omission{};  // why the job is no good; empty if it is
  // Set if the job only joins two shapes that have sightings of their own.
  bool is_sequel = false;
  std::string library{};
};

template <>
inline constexpr auto layout<Sighting> = members(&Sighting::job, &Sighting::omission,
                                                 &Sighting::is_sequel, &Sighting::library);

}  // namespace glung::compare
