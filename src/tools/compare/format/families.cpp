#include "tools/compare/format/families.hpp"

namespace glung::compare {
namespace {

using namespace harness;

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
      [](const Job& job, const Library& glu) { return F::perform(std::get<Own>(job), glu); },
      [](const Job& job, const Trace& reference, const Trace& candidate) {
        return F::judge(std::get<Own>(job), reference, candidate);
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
