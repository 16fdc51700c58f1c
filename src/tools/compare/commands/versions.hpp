// Windows' own GLU is of version 1.2, and gets only the cases that this version specifies.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/compare/worker/worker.hpp"

namespace glung::compare {

class VersionFilter {
 public:
  // Asks the library for its version. The role is "reference" or "candidate".
  void heed(Worker& library, std::string_view role);

  bool is_strict() const { return !old_roles_.empty(); }

  // Counts the jobs that it turns away.
  bool admits(const Job& job);

  // Throws std::runtime_error if it has admitted none, since that would pass for agreement.
  void check_some_admitted() const;

  // What it has left out, a line for each family.
  std::vector<std::string> notes() const;

  // The entry points that no job has asked for, and that the library lacks against its version.
  std::vector<std::string> missing(const Worker& library, std::string_view role) const;

 private:
  std::vector<std::string_view> old_roles_;
  bool has_admitted_ = false;
  std::map<std::size_t, std::map<std::string_view, std::uint64_t>> left_out_;  // by family and need
};

}  // namespace glung::compare
