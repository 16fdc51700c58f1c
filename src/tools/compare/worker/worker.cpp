#include "tools/compare/worker/worker.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>

#include "tools/compare/system/system.hpp"

namespace glung::compare {
namespace {

// An entry point is barred after 10 crashes or 2 hangs, since each costs a new process.
constexpr int strikes_for_crash = 1, strikes_for_hang = 5, strikes_allowed = 10;
constexpr std::uint64_t seconds_to_start = 20;

// Throws std::runtime_error with a plainer cause than the loader would give.
void check_library_file(const std::filesystem::path& path) {
  if (std::error_code error; !exists(path, error)) {
    if (error) throw std::runtime_error(error.message());
    if (path.has_parent_path()) throw std::runtime_error("no such file");
    throw std::runtime_error(fmt::format("no such file in this folder; give the library's path, {}",
                                         where_the_systems_glu_is));
  }
  if (!is_regular_file(path)) throw std::runtime_error("it is not a file; name the library itself");

  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(std::strerror(errno));
  std::string start(16, '\0');
  file.read(start.data(), std::ssize(start));
  if (start.starts_with("!<arch>")) {
    throw std::runtime_error("it is a static library; name the shared one");
  }
  if (start.starts_with("glu-compare")) {
    throw std::runtime_error("it is a recording; use `glu-compare replay FILE CANDIDATE`");
  }
  check_loadable(path, start);
}

}  // namespace

Worker::Worker(std::filesystem::path library, Limits limits)
    : library_(std::move(library)), limits_(limits) {
  start();
}

void Worker::start() try {
  if (!library_.empty()) check_library_file(library_);
  child_.start();
  send_message(child_.pipe(), Assignment{library_.string(), limits_.memory()});
  const auto greeting = await_message<Greeting>(std::max(limits_.seconds, seconds_to_start));
  if (!greeting) throw std::runtime_error("it " + bury().failure);
  if (!greeting->error.empty()) throw std::runtime_error(greeting->error);
  renderer_ = greeting->renderer + std::string(renderer_suffix);
} catch (const std::exception& error) {
  child_.stop();
  if (library_.empty()) throw;
  throw std::runtime_error(fmt::format("cannot load {}: {}", library_.string(), error.what()));
}

template <class Message>
std::optional<Message> Worker::await_message(std::uint64_t seconds) {
  timed_out_ = !stirs_within(child_.pipe(), seconds);
  return timed_out_ ? std::nullopt : receive_message<Message>(child_.pipe());
}

void Worker::follow(const Job& earlier) {
  const auto* quadric = std::get_if<Quadrics::Job>(&earlier);
  if (quadric != nullptr) earlier_quadric_ = *quadric;
}

void Worker::submit(const Job& job, bool timed) {
  if (!child_.is_started()) start();
  ledger_.running = ledger_.refused = entry::none;
  timed_ = timed;
  // A Request's members, without a copy of the job.
  send_message(child_.pipe(), job, timed, earlier_quadric_);
  follow(job);
}

Outcome Worker::collect() {
  // A slow job is performed twice if it is timed.
  auto message = await_message<Reply>(limits_.seconds * (timed_ ? 2 : 1));
  // A job that has failed must not fail the next one too.
  if (!message || ledger_.refused != entry::none) earlier_quadric_.reset();
  if (const entry::Index refused = ledger_.refused; refused != entry::none) {
    if (!message) child_.stop();
    const bool known = ledger_.barred[refused].exchange(true);
    return {known ? Outcome::Kind::skipped : Outcome::Kind::missing,
            fmt::format("{} {}", ledger_.missing[refused] ? "lacks" : "keeps failing in",
                        entry_names[refused]),
            {}};
  }
  if (!message) return bury();
  return {Outcome::Kind::returned, "", std::move(*message)};
}

Outcome Worker::bury() {
  const ChildProcess::Ending ending = child_.stop();
  const bool hung = timed_out_ && ending.by_us;
  const entry::Index running = ledger_.running;
  std::string failure = hung ? "hung" : "crashed";
  if (running != entry::none) {
    failure += fmt::format(" in {}", entry_names[running]);
    strikes_[running] += hung ? strikes_for_hang : strikes_for_crash;
    ledger_.barred[running] = strikes_[running] >= strikes_allowed;
  }
  failure += ledger_.out_of_memory.exchange(false) ? ": it needed a larger --memory"
             : hung                                ? ": it ran past the --timeout"
                                                   : ": its process " + ending.how;
  return {hung ? Outcome::Kind::hung : Outcome::Kind::crashed, failure, {}};
}

void Worker::check_watchable() {
  if (ledger_.missing[entry::gluOrtho2D] || ledger_.missing[entry::gluPerspective]) return;
  using Call = cases::Cameras::Call;
  for (const Call call : {Call::ortho_2d, Call::perspective}) {
    const Outcome outcome = perform(cases::Cameras::Job{call, {1, 2, 3, 4}}, false);
    // The cases will report a failure. A GL call comes before the job's own look at the matrix.
    if (outcome.kind != Outcome::Kind::returned || outcome.reply.trace[0].name != "matrix") return;
  }
  throw std::runtime_error(fmt::format(
      "cannot use {} as the reference: its GL calls do not pass through the system's GL library",
      library_.string()));
}

std::string Worker::version() {
  if (ledger_.missing[entry::gluGetString]) return "";
  const Outcome outcome =
      perform(Strings::Job{Strings::Call::get_string, GLU_VERSION, "", ""}, false);
  // It was no case that called it.
  ledger_.called[entry::gluGetString] = false;
  strikes_[entry::gluGetString] = 0;
  if (outcome.kind != Outcome::Kind::returned || outcome.reply.trace[0].values.empty()) return "";
  return std::get<std::string>(outcome.reply.trace[0].values[0]);
}

std::vector<std::string> Worker::unreported_missing() const {
  std::vector<std::string> names;
  for (int i = 0; i < entry::count; ++i) {
    if (ledger_.missing[i] && !ledger_.barred[i]) names.emplace_back(entry_names[i]);
  }
  return names;
}

int Worker::entry_points_called() const {
  return static_cast<int>(std::count(ledger_.called.begin(), ledger_.called.end(), true));
}

}  // namespace glung::compare
