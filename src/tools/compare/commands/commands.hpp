// The three commands. They throw std::runtime_error with a message for the user.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tools/compare/comparison.hpp"

namespace glung::compare {

// What `run` and `replay` have in common.
struct CompareOptions {
  std::string tool;  // as the user called it
  std::filesystem::path candidate;
  std::vector<std::string> families;  // all, if empty
  std::optional<std::uint64_t> only_case;
  std::uint64_t ulps = 0;
  bool by_specification = false;
  bool timed = false;
  bool figures = false;
  std::uint64_t shown = 2;
  Limits limits;
  // The options that a command needs in order to repeat a case.
  std::vector<std::string> repeated_options;

  bool wants(std::string_view family) const {
    return families.empty() || std::ranges::find(families, family) != families.end();
  }
  // `command` is the command's name and its own arguments.
  Comparison::Settings settings(std::vector<std::string> command) const;
  Results results(std::string_view reference, std::string_view source, Comparison& comparison,
                  const Worker& candidates_worker) const;
};

struct RunOptions {
  std::filesystem::path reference, baseline;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> cases;  // for each family
};

// Without a candidate it only saves the baseline.
std::optional<Results> run(const RunOptions& own, const CompareOptions& options);

Results replay(const std::filesystem::path& file, const CompareOptions& options);

// Throws on a system that has no recorder.
void check_can_record();

void record(const std::filesystem::path& file, const std::vector<std::string>& program,
            Limits limits);

}  // namespace glung::compare
