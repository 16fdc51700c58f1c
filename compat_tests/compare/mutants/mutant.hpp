// glu-ng with one small change, chosen at run time. With the change's name in GLU_MUTANT, the
// library also serves as a candidate for glu-compare itself.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace glung::mutants {

// A call of an entry point or of a callback, which has not yet been passed on.
struct Call {
  template <class T>
  T& argument(std::size_t index) const {
    return *static_cast<T*>(arguments[index]);
  }
  template <class T>
  T& result() const {
    return *static_cast<T*>(returned);
  }

  std::span<void* const> arguments;
  void* returned;
  std::function<void()> pass_on;
};

using Change = std::function<void(const Call&)>;

struct Mutant {
  enum class Kind {
    fault,   // that the specification bars
    subtle,  // a fault that the specification does not rule out
    choice,  // a vendor's, which the specification allows in every case
  };

  std::string family;
  std::string site;  // an entry point, or a callback such as "tess vertex"
  std::string what;
  Change change;
  Kind kind = Kind::fault;

  std::string name() const { return site + " " + what; }
};

std::vector<Mutant> make_mutants();

// The unchanged library's entry point.
void* original(const char* name);

}  // namespace glung::mutants

extern "C" {
const std::vector<glung::mutants::Mutant>* all_mutants();
// Null gives the unchanged library.
void choose_mutant(const glung::mutants::Mutant* mutant);
}
