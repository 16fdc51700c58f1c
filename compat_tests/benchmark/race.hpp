// A race times the same work on a rival and on glu-ng. The program prints the ratios at its end.
#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>

#include "support/libraries.hpp"

namespace glung::bench {

using Body = std::function<void(benchmark::State&)>;
using LibraryBody = std::function<void(benchmark::State&, const harness::Library&)>;

// A name is "area/work". The goal is the ratio that we aim for. A 64x64 compatibility context is
// current while the bodies run.
void race(const std::string& name, double goal, const LibraryBody& body);
void race(const std::string& name, double goal, const Body& rival, const Body& ours);

inline constexpr double no_goal = 0;

// For work that nothing else does.
void time_alone(const std::string& name, const Body& ours);

// The body that repeats call().
template <class Call>
Body looped(Call call) {
  return [call](benchmark::State& state) {
    for ([[maybe_unused]] auto _ : state) call();
  };
}

// Declared at namespace scope, it has main() call a function that sets up an area's races.
struct Area {
  explicit Area(void (*add_races)());
};

}  // namespace glung::bench
