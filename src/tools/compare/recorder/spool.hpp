// How the recorder hands a program's jobs to glu-compare. Each process appends to a file of its own
// as a call returns, so a crash can only cut off the last entry.
#pragma once

#include "tools/compare/format/jobs.hpp"

namespace glung::compare {

inline constexpr const char* spool_variable = "GLU_COMPARE_SPOOL";  // names the folder
// A process gives its file this extension when it cannot write to it.
inline constexpr const char* failed_extension = ".failed";

struct SpoolHeader {
  std::uint64_t hash = 0;  // of the encoded Sighting
  std::uint64_t size = 0;  // of the same, which follows; 0 if the process has written it before
};

struct Sighting {
  std::string library;
  std::string omission;  // why there is no job; empty if there is one
  Job job;
};

template <>
inline constexpr auto layout<Sighting> = members(&Sighting::library, &Sighting::omission,
                                                 &Sighting::job);

}  // namespace glung::compare
