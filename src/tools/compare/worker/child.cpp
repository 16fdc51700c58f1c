#include "tools/compare/worker/child.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <csignal>

#include "tools/compare/format/families.hpp"
#include "tools/compare/limits.hpp"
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

void become_expendable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGSEGV, SIG_DFL);
  // What a library prints must not end up in a report.
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

Library load(const std::filesystem::path& file) {
  Library library(file);
  if (library.missing.size() == entry::count) {
    throw std::runtime_error("it is not a GLU: it has none of GLU's entry points");
  }
  // A GLU calls some of its own exports, and those calls would go to the other one.
  const void* const preloaded = dlsym(RTLD_DEFAULT, "gluPartialDisk");
  if (preloaded != nullptr && preloaded != reinterpret_cast<void*>(library.gluPartialDisk)) {
    throw std::runtime_error("another GLU is preloaded; run without LD_PRELOAD and glu-run");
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

void perform_jobs(const Library& glu, const Channel& parent) {
  while (auto message = parent.receive()) {
    const auto request = decode<Request>(*message);
    message.reset();
    Reply reply{perform(request, glu)};
    if (request.timed) reply.nanoseconds = best_time(request.job, glu);
    parent.send(encode(reply));
  }
}

}  // namespace

void serve(const std::filesystem::path& library, const Channel& parent, Ledger& ledger,
           std::size_t memory) try {
  become_expendable();
  lift_memory_cap();
  std::optional<harness::Context> context;
  std::optional<Library> guarded;
  Greeting greeting;
  try {
    if (!library.empty()) guarded = Doorman::guard(load(library), ledger);
    context.emplace();
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    greeting.renderer = std::string(text(GL_RENDERER)) + ", " + text(GL_VERSION);
  } catch (const std::exception& error) {
    greeting.error = error.what();
  }
  cap_memory(memory);
  parent.send(encode(greeting));
  if (guarded && context) perform_jobs(*guarded, parent);
  _exit(0);
} catch (const std::bad_alloc&) {
  ledger.out_of_memory = true;
  _exit(1);
} catch (...) {
  // Nothing may unwind into the parent's code.
  std::terminate();
}

}  // namespace glung::compare
