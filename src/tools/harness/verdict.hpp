#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "tools/harness/library.hpp"
#include "tools/harness/random.hpp"
#include "tools/harness/trace.hpp"

namespace glung::harness {

struct Mismatch {
  std::size_t index = 0;
  Event reference, candidate;
};

struct Verdict {
  // Only a judgement by the specification gives `allowed`.
  enum class Kind { same, corrected, allowed, differs };

  Kind kind = Kind::same;
  // The name of the correction or of the vendor's choice, or else the first difference.
  std::string detail;
  // Set if the difference is one between two events.
  std::optional<Mismatch> mismatch{};

  static Verdict corrected(std::string name) { return {Kind::corrected, std::move(name)}; }
  static Verdict allowed(std::string choice) { return {Kind::allowed, std::move(choice)}; }
  static Verdict differs(std::string how) { return {Kind::differs, std::move(how)}; }
  bool is_same() const { return kind == Kind::same; }
};

// Choices that more than one family knows.
inline constexpr const char* rounding = "rounding";
inline constexpr const char* undefined_input = "input that the specification does not define";

// Same if the events are identical; otherwise the first difference, on both sides and in ulps.
Verdict compare(std::span<const Event> reference, std::span<const Event> candidate);

// While it lives, compare() on this thread also accepts the pairs of events that it calls close.
// That is how a user's tolerance reaches every judge.
class Leniency {
 public:
  using Test = std::function<bool(const Event& reference, const Event& candidate)>;

  explicit Leniency(Test are_close)
      : are_close_(std::move(are_close)), outer_(std::exchange(innermost_, this)) {}
  ~Leniency() { innermost_ = outer_; }
  Leniency(const Leniency&) = delete;
  Leniency& operator=(const Leniency&) = delete;

  static bool accepts(const Event& reference, const Event& candidate);

 private:
  static inline thread_local const Leniency* innermost_ = nullptr;
  Test are_close_;
  const Leniency* outer_;
};

// A family of differential cases. A Job is plain data that holds all that its calls depend on.
// perform() needs a current compatibility context, and leaves it fit for the next job. Where
// judge() finds a difference, judge_by_specification() says whether a vendor may make it.
template <class F>
concept Family = requires(Random& random, const typename F::Job& job, const Library& glu,
                          const Trace& trace) {
  { F::name } -> std::convertible_to<const char*>;
  { F::generate(random) } -> std::same_as<typename F::Job>;
  { F::perform(job, glu) } -> std::same_as<Trace>;
  { F::judge(job, trace, trace) } -> std::same_as<Verdict>;
  { F::judge_by_specification(job, trace, trace) } -> std::same_as<Verdict>;
};

}  // namespace glung::harness
