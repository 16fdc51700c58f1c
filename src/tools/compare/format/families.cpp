#include "tools/compare/format/families.hpp"

#include "tools/cases/state/watch.hpp"

namespace glung::compare {
namespace {

using namespace harness;

// These families have no business with GL, and their tests need no context.
template <class F>
constexpr bool ignores_gl = std::is_same_v<F, Strings> || std::is_same_v<F, Projections> ||
                            std::is_same_v<F, Tessellations>;

// No correction and no vendor's choice covers GL state that is left behind.
Verdict compare_state(const Trace& reference, const Trace& candidate) {
  return harness::compare(all_named(reference, cases::state_event),
                          all_named(candidate, cases::state_event));
}

template <harness::Family F>
constexpr Family family(int default_cases, std::string_view driver_event = "") {
  using Own = typename F::Job;
  return {
      F::name,
      default_cases,
      driver_event,
      [](Random& random) { return Job(F::generate(random)); },
      []([[maybe_unused]] const Job& job) {
        if constexpr (requires { &F::is_well_formed; }) {
          return F::is_well_formed(std::get<Own>(job));
        } else {
          return true;
        }
      },
      [](const Job& job, const Library& glu) {
        std::optional<cases::StateWatch> watch;
        if (ignores_gl<F>) watch.emplace();
        Trace trace = F::perform(std::get<Own>(job), glu);
        if (watch) watch->log_changes(trace);
        return trace;
      },
      [](const Job& job, const Trace& reference, const Trace& candidate) {
        const Verdict state = compare_state(reference, candidate);
        return state.is_same() ? F::judge(std::get<Own>(job), reference, candidate) : state;
      },
      [](const Job& job, const Trace& reference, const Trace& candidate) {
        return compare_state({}, candidate).is_same() ||
                       compare_state(reference, candidate).is_same()
                   ? F::judge_by_specification(std::get<Own>(job), reference, candidate)
                   : Verdict::differs("GL's state is not left as it was");
      },
  };
}

constexpr std::array all = {
    family<Strings>(2000),          family<Cameras>(4000, "matrix"),
    family<Projections>(4000),      family<Quadrics>(4000, "picture"),
    family<Images>(4000),           family<Tessellations>(4000),
    family<Nurbs>(1000, "picture"),
};
static_assert(all.size() == std::variant_size_v<Job>);

}  // namespace

std::span<const Family> families() {
  return all;
}

}  // namespace glung::compare
