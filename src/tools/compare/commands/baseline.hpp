// A recording in the making, for `record` and `run --save`.
#pragma once

#include <map>

#include "tools/compare/format/recording.hpp"
#include "tools/compare/output_file.hpp"
#include "tools/compare/worker/worker.hpp"

namespace glung::compare {

class Baseline {
 public:
  Baseline(const std::filesystem::path& path, const std::string& library, const std::string& source,
           const std::string& renderer);

  // A job that the library did not finish has no results to keep, and is left out.
  void add(Job job, Outcome outcome, std::uint64_t occurrences);
  void leave_out(const std::string& reason, std::uint64_t occurrences);

  // Puts the file in place, and tells the user what it holds. Throws if that is nothing.
  void finish();

 private:
  std::filesystem::path path_;
  OutputFile file_;
  RecordingWriter writer_;
  std::map<std::string_view, std::uint64_t> cases_by_family_;
  std::map<std::string, std::uint64_t> left_out_;
};

}  // namespace glung::compare
