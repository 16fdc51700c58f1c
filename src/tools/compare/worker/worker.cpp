#include "tools/compare/worker/worker.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "tools/compare/worker/child.hpp"
#include "tools/compare/worker/library_file.hpp"

namespace glung::compare {
namespace {

// An entry point is barred after 10 crashes or 2 hangs, since each costs a new process.
constexpr int strikes_for_crash = 1, strikes_for_hang = 5, strikes_allowed = 10;
constexpr std::uint64_t seconds_to_start = 20;

void check_system(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

Ledger* share_ledger() {
  void* const memory =
      mmap(nullptr, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  check_system(memory != MAP_FAILED);
  return new (memory) Ledger;
}

}  // namespace

std::string describe_exit(int status) {
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

void Worker::Unmap::operator()(Ledger* ledger) const {
  munmap(ledger, sizeof(Ledger));
}

Worker::Worker(std::filesystem::path library, Limits limits)
    : library_(std::move(library)), limits_(limits), ledger_(share_ledger()) {
  start();
}

void Worker::start() try {
  if (!library_.empty()) check_library_file(library_);
  std::array<int, 2> ends{};
  check_system(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  channel_.emplace(ends[0]);
  {
    const Channel childs_end(ends[1]);
    const pid_t child = fork();
    check_system(child >= 0);
    if (child == 0) serve(library_, childs_end, *ledger_, limits_.memory());
    child_ = child;
  }
  const auto message = await_message(std::max(limits_.seconds, seconds_to_start));
  if (!message) throw std::runtime_error("it " + bury().failure);
  const auto greeting = decode<Greeting>(*message);
  if (!greeting.error.empty()) throw std::runtime_error(greeting.error);
  renderer_ = greeting.renderer;
} catch (const std::exception& error) {
  stop();
  if (library_.empty()) throw;
  throw std::runtime_error(fmt::format("cannot load {}: {}", library_.string(), error.what()));
}

int Worker::stop() {
  int status = 0;
  if (child_ != 0) {
    // This leaves the status of a process that is already on its way out.
    kill(child_, SIGKILL);
    waitpid(std::exchange(child_, 0), &status, 0);
  }
  return status;
}

std::optional<Bytes> Worker::await_message(std::uint64_t seconds) {
  timed_out_ = !channel_->stirs_within(seconds);
  return timed_out_ ? std::nullopt : channel_->receive();
}

void Worker::follow(const Job& earlier) {
  const auto* quadric = std::get_if<Quadrics::Job>(&earlier);
  if (quadric != nullptr) earlier_quadric_ = *quadric;
}

void Worker::submit(const Job& job, bool timed) {
  if (child_ == 0) start();
  ledger_->running = ledger_->refused = entry::none;
  timed_ = timed;
  // A Request's members, without a copy of the job.
  channel_->send(encode(job, timed, earlier_quadric_));
  follow(job);
}

Outcome Worker::collect() {
  // A slow job is performed twice if it is timed.
  const auto message = await_message(limits_.seconds * (timed_ ? 2 : 1));
  // A job that has failed must not fail the next one too.
  if (!message || ledger_->refused != entry::none) earlier_quadric_.reset();
  if (const entry::Index refused = ledger_->refused; refused != entry::none) {
    if (!message) stop();
    const bool known = ledger_->barred[refused].exchange(true);
    return {known ? Outcome::Kind::skipped : Outcome::Kind::missing,
            fmt::format("{} {}", ledger_->missing[refused] ? "lacks" : "keeps failing in",
                        entry_names[refused]),
            {}};
  }
  if (!message) return bury();
  return {Outcome::Kind::returned, "", decode<Reply>(*message)};
}

Outcome Worker::bury() {
  const int status = stop();
  const bool hung = timed_out_ && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  const entry::Index running = ledger_->running;
  std::string failure = hung ? "hung" : "crashed";
  if (running != entry::none) {
    failure += fmt::format(" in {}", entry_names[running]);
    strikes_[running] += hung ? strikes_for_hang : strikes_for_crash;
    ledger_->barred[running] = strikes_[running] >= strikes_allowed;
  }
  failure += ledger_->out_of_memory.exchange(false) ? ": it needed a larger --memory"
             : hung                                 ? ": it ran past the --timeout"
                                                    : ": its process " + describe_exit(status);
  return {hung ? Outcome::Kind::hung : Outcome::Kind::crashed, failure, {}};
}

void Worker::check_watchable() {
  if (ledger_->missing[entry::gluOrtho2D] || ledger_->missing[entry::gluPerspective]) return;
  using Call = cases::Cameras::Call;
  for (const Call call : {Call::ortho_2d, Call::perspective}) {
    const Outcome outcome = perform(cases::Cameras::Job{call, {1, 2, 3, 4}}, false);
    // The cases will report a failure. A GL call comes before the job's own look at the matrix.
    if (outcome.kind != Outcome::Kind::returned || outcome.reply.trace[0].name != "matrix") return;
  }
  throw std::runtime_error(fmt::format(
      "cannot use {} as the reference: its GL calls do not pass through the system's libOpenGL",
      library_.string()));
}

std::vector<std::string> Worker::unreported_missing() const {
  std::vector<std::string> names;
  for (int i = 0; i < entry::count; ++i) {
    if (ledger_->missing[i] && !ledger_->barred[i]) names.emplace_back(entry_names[i]);
  }
  return names;
}

int Worker::entry_points_called() const {
  return static_cast<int>(std::count(ledger_->called.begin(), ledger_->called.end(), true));
}

}  // namespace glung::compare
