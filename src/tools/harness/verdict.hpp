#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "tools/harness/library.hpp"
#include "tools/harness/random.hpp"
#include "tools/harness/trace.hpp"

namespace glung::harness {

struct Mismatch {
  std::size_t index = 0;
  Event reference, candidate;
};

struct Verdict {
  enum class Kind { same, corrected, differs };

  Kind kind = Kind::same;
  // The name of the correction, or the first difference.
  std::string detail;
  // Set if the difference is one between two events.
  std::optional<Mismatch> mismatch{};

  static Verdict corrected(std::string name) { return {Kind::corrected, std::move(name)}; }
  static Verdict differs(std::string how) { return {Kind::differs, std::move(how)}; }
  bool is_same() const { return kind == Kind::same; }
};

// Same if the events are identical; otherwise the first difference, on both sides and in ulps.
Verdict compare(std::span<const Event> reference, std::span<const Event> candidate);

// While it lives, compare() on this thread also accepts the pairs of events that it calls close.
// That is how a user's tolerance reaches every judge.
class Leniency {
 public:
  using Test = std::function<bool(const Event& reference, const Event& candidate)>;

  explicit Leniency(Test are_close) { are_close_ = std::move(are_close); }
  ~Leniency() { are_close_ = nullptr; }
  Leniency(const Leniency&) = delete;
  Leniency& operator=(const Leniency&) = delete;

  static bool accepts(const Event& reference, const Event& candidate) {
    return identical(reference, candidate) || (are_close_ && are_close_(reference, candidate));
  }

 private:
  static inline thread_local Test are_close_;
};

// A family of differential cases. A Job is plain data that holds all that its calls depend on.
// perform() needs a current compatibility context, and leaves it fit for the next job.
template <class F>
concept Family = requires(Random& random, const typename F::Job& job, const Library& glu,
                          const Trace& trace) {
  { F::name } -> std::convertible_to<const char*>;
  { F::generate(random) } -> std::same_as<typename F::Job>;
  { F::perform(job, glu) } -> std::same_as<Trace>;
  { F::judge(job, trace, trace) } -> std::same_as<Verdict>;
};

}  // namespace glung::harness
