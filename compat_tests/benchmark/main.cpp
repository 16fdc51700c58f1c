#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <vector>

#include "benchmark/race.hpp"
#include "tools/harness/context.hpp"

namespace glung::bench {
namespace {

struct Race {
  std::string work;
  double goal;
};

std::map<std::string, std::vector<Race>> races_by_area;

// Some bodies leave a matrix behind, which would change what the driver clips in the next.
void add_side(const std::string& name, const Body& body) {
  benchmark::RegisterBenchmark(name.c_str(), [body](benchmark::State& state) {
    glLoadIdentity();
    body(state);
  });
}

void enter(const std::string& name, double goal, const Body& ours) {
  const std::size_t slash = name.find('/');
  races_by_area[name.substr(0, slash)].push_back({name.substr(slash + 1), goal});
  add_side(name + "/glu-ng", ours);
}

std::string duration_text(double nanoseconds) {
  for (const auto& [size, unit] : {std::pair(1e9, "s"), {1e6, "ms"}, {1e3, "µs"}}) {
    if (nanoseconds >= 0.9995 * size) return fmt::format("{:.3g} {}", nanoseconds / size, unit);
  }
  return fmt::format("{:.3g} ns", nanoseconds);
}

std::vector<void (*)()>& areas() {
  static std::vector<void (*)()> all;
  return all;
}

// Keeps the best CPU time of each benchmark's repetitions, which other programs disturb least.
class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.iterations == 0) continue;
      const double nanoseconds =
          1e9 * run.cpu_accumulated_time / static_cast<double>(run.iterations);
      double& best = best_.try_emplace(run.run_name.function_name, nanoseconds).first->second;
      best = std::min(best, nanoseconds);
    }
  }

  // Prints a table for each area.
  void Finalize() override {
    for (const auto& [area, races] : races_by_area) {
      std::string rows;
      for (const Race& race : races) rows += row(area, race);
      if (rows.empty()) continue;
      fmt::print("\n### {}\n\n| Work | Rival | glu-ng | Ratio | Goal |\n", area);
      fmt::print("| --- | ---: | ---: | ---: | ---: |\n{}", rows);
    }
  }

 private:
  // Empty if the race was not run.
  std::string row(const std::string& area, const Race& race) const {
    const auto ours = best_.find(area + "/" + race.work + "/glu-ng");
    const auto rival = best_.find(area + "/" + race.work + "/rival");
    if (ours == best_.end()) return "";
    const std::string our_time = duration_text(ours->second);
    if (rival == best_.end()) return fmt::format("| {} | | {} | | |\n", race.work, our_time);

    const double ratio = std::round(100 * rival->second / ours->second) / 100;
    // Nobody can feel a call of under 100 ns, so merely keeping up is no goal there.
    const bool has_goal = race.goal != no_goal && (race.goal > 1 || rival->second >= 100);
    const std::string goal = has_goal ? fmt::format("{:g}", race.goal) : "";
    return fmt::format("| {} | {} | {} | {:.2f} | {}{} |\n", race.work,
                       duration_text(rival->second), our_time, ratio, goal,
                       has_goal && ratio < race.goal ? ", missed" : "");
  }

  std::map<std::string, double> best_;
};

}  // namespace

Area::Area(void (*add_races)()) {
  areas().push_back(add_races);
}

void time_alone(const std::string& name, const Body& ours) {
  enter(name, no_goal, ours);
}

void race(const std::string& name, double goal, const Body& rival, const Body& ours) {
  add_side(name + "/rival", rival);
  enter(name, goal, ours);
}

void race(const std::string& name, double goal, const LibraryBody& body) {
  race(
      name, goal, [body](benchmark::State& state) { body(state, test::mesa()); },
      [body](benchmark::State& state) { body(state, test::ours()); });
}

}  // namespace glung::bench

int main(int argc, char** argv) try {
  using namespace glung;
  // Defaults, which the command line overrides by coming after them.
  std::string defaults[] = {"--benchmark_min_time=0.03", "--benchmark_repetitions=5",
                            "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments(argv, argv + argc);
  for (std::string& option : defaults) arguments.insert(arguments.begin() + 1, option.data());
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  const harness::Context context;
  if (!harness::reaches_context(test::mesa()) || !harness::reaches_context(test::ours())) {
    throw std::runtime_error("a library's GL calls do not reach the context");
  }
  for (const auto add_races : bench::areas()) add_races();
  bench::RatioReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "glu_benchmark: %s\n", error.what());
  return 2;
}
