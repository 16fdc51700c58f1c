#include "tools/compare/worker/child.hpp"

#include <chrono>
#include <cstdlib>

#include "tools/compare/format/families.hpp"
#include "tools/compare/limits.hpp"
#include "tools/compare/text.hpp"
#include "tools/harness/context.hpp"
#include "tools/harness/spy.hpp"

namespace glung::compare {
namespace {

using harness::Library;
using Clock = std::chrono::steady_clock;

// Stands between the cases and the library: keeps the ledger, and times the calls.
class Doorman {
 public:
  static Library guard(const Library& library, Ledger& ledger) {
    library_ = library;
    ledger_ = &ledger;
    Library guarded = library;
#define GLU_ENTRY_POINT(name)                            \
  ledger.missing[entry::name] = library.name == nullptr; \
  guarded.name = admit<entry::name, &Library::name>;
#include "entry_points.inc"
#undef GLU_ENTRY_POINT
    return guarded;
  }

  // The time that the work spends inside the library.
  static Clock::duration time(const auto& work) {
    static const Clock::duration reading_the_clock = [] {
      auto least = Clock::duration::max();
      for (int i = 0; i < 1000; ++i) {
        const auto start = Clock::now();
        least = std::min(least, Clock::now() - start);
      }
      return least;
    }();
    inside_ = {};
    calls_ = 0;
    work();
    return std::max(inside_ - calls_ * reading_the_clock, Clock::duration(1));
  }

 private:
  struct Visit {
    explicit Visit(entry::Index index) {
      ledger_->called[index] = true;
      ledger_->running = index;
      start = Clock::now();
    }
    ~Visit() {
      inside_ += Clock::now() - start;
      ++calls_;
      // An exception that nothing catches is a crash in this call.
      if (std::uncaught_exceptions() == 0) ledger_->running = entry::none;
    }
    Clock::time_point start;
  };

  // After a refusal the job runs on without the library, so that it leaves GL in order.
  template <entry::Index index, auto member, class Result, class... Args>
  static Result admit(Args... args) {
    if (ledger_->refused != entry::none) return Result();
    if (ledger_->missing[index] || ledger_->barred[index]) {
      ledger_->refused = index;
      return Result();
    }
    const Visit visit(index);
    return ((*library_).*member)(args...);
  }

  static inline std::optional<Library> library_;
  static inline Ledger* ledger_ = nullptr;
  static inline Clock::duration inside_{};
  static inline std::int64_t calls_ = 0;
};

Library load(const std::filesystem::path& file) {
  Library library(file);
  if (library.missing.size() == entry::count) {
    throw std::runtime_error("it is not a GLU: it has none of GLU's entry points");
  }
  return library;
}

std::uint64_t best_time(const Job& job, const Library& glu) {
  constexpr int tries = 5;
  constexpr std::chrono::milliseconds long_enough(100);
  harness::Spy::muted = true;
  auto best = Clock::duration::max();
  for (int i = 0; i < tries; ++i) {
    best = std::min(best, Doorman::time([&] { family_of(job).perform(job, glu); }));
    if (best > long_enough) break;
  }
  harness::Spy::muted = false;
  return std::chrono::nanoseconds(best).count();
}

harness::Trace perform(const Request& request, const Library& glu) {
  const auto* quadric = std::get_if<Quadrics::Job>(&request.job);
  return quadric != nullptr ? Quadrics::perform_after(request.earlier_quadric, *quadric, glu)
                            : family_of(request.job).perform(request.job, glu);
}

void perform_jobs(const Library& glu, const Pipe& parent) {
  while (const auto request = receive_message<Request>(parent)) {
    Reply reply{perform(*request, glu)};
    if (request->timed) reply.nanoseconds = best_time(request->job, glu);
    send_message(parent, reply);
  }
}

}  // namespace

void serve(const Pipe& parent, Ledger& ledger) try {
  const auto message = receive_message<Assignment>(parent);
  if (!message) std::_Exit(0);
  const auto [library, memory] = *message;
  std::optional<harness::Context> context;
  std::optional<Library> guarded;
  Greeting greeting;
  try {
    if (!library.empty()) guarded = Doorman::guard(load(path_of(library)), ledger);
    context.emplace();
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    greeting.renderer = std::string(text(GL_RENDERER)) + ", " + text(GL_VERSION);
  } catch (const std::exception& error) {
    greeting.error = error.what();
  }
  cap_memory(memory);
  send_message(parent, greeting);
  if (guarded && context) perform_jobs(*guarded, parent);
  std::_Exit(0);
} catch (const std::bad_alloc&) {
  ledger.out_of_memory = true;
  std::_Exit(1);
} catch (...) {
  // Nothing may unwind into the parent's code.
  std::terminate();
}

}  // namespace glung::compare
