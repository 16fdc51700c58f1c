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
  std::string name;
  double goal;
};

std::vector<Race> races;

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

  void Finalize() override {
    std::puts(
        "| Work | Rival (ns) | glu-ng (ns) | Ratio | Goal |\n| --- | ---: | ---: | ---: | ---: |");
    for (const auto& [name, goal] : races) {
      const auto rival = best_.find(name + "/rival");
      const auto ours = best_.find(name + "/glu-ng");
      if (ours == best_.end()) continue;
      if (rival == best_.end()) {
        std::printf("| %s | | %.1f | | |\n", name.c_str(), ours->second);
        continue;
      }
      const double ratio = rival->second / ours->second;
      std::printf("| %s | %.1f | %.1f | %.2f | %g%s |\n", name.c_str(), rival->second, ours->second,
                  ratio, goal, ratio < goal ? " (missed)" : "");
    }
  }

 private:
  std::map<std::string, double> best_;
};

}  // namespace

Area::Area(void (*add_races)()) {
  areas().push_back(add_races);
}

void time_alone(const std::string& name, const Body& ours) {
  races.push_back({name, no_goal});
  benchmark::RegisterBenchmark((name + "/glu-ng").c_str(), ours);
}

void race(const std::string& name, double goal, const Body& rival, const Body& ours) {
  races.push_back({name, goal});
  benchmark::RegisterBenchmark((name + "/rival").c_str(), rival);
  benchmark::RegisterBenchmark((name + "/glu-ng").c_str(), ours);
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
