#include "tools/compare/system/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "tools/compare/system/linux/children.hpp"
#include "tools/compare/worker/child.hpp"

namespace glung::compare {
namespace {

void check_system(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

void become_expendable() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGSEGV, SIG_DFL);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  lift_memory_cap();
}

}  // namespace

std::string describe_exit(int status) {
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

Pipe::~Pipe() {
  close(static_cast<int>(handle_));
}

std::size_t Pipe::write_some(std::span<const std::byte> bytes) const {
  return std::max<ssize_t>(
      0, send(static_cast<int>(handle_), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

std::size_t Pipe::read_some(std::span<std::byte> bytes) const {
  return std::max<ssize_t>(0, recv(static_cast<int>(handle_), bytes.data(), bytes.size(), 0));
}

bool Pipe::stirs_within(std::chrono::milliseconds time) const {
  pollfd watched = {static_cast<int>(handle_), POLLIN, 0};
  return poll(&watched, 1, static_cast<int>(time.count())) > 0;
}

struct ChildProcess::State {
  pid_t id = 0;
};

ChildProcess::ChildProcess() : state_(std::make_unique<State>()) {
  void* const memory =
      mmap(nullptr, sizeof(Ledger), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  check_system(memory != MAP_FAILED);
  ledger_ = new (memory) Ledger;
}

ChildProcess::~ChildProcess() {
  stop();
  munmap(ledger_, sizeof(Ledger));
}

void ChildProcess::start() {
  std::array<int, 2> ends{};
  check_system(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  pipe_.emplace(ends[0]);
  const Pipe childs_end(ends[1]);
  state_->id = fork();
  check_system(state_->id >= 0);
  if (state_->id > 0) return;
  become_expendable();
  serve(childs_end, *ledger_);
}

ChildProcess::Ending ChildProcess::stop() {
  int status = 0;
  if (const pid_t id = std::exchange(state_->id, 0); id > 0) {
    kill(id, SIGKILL);
    waitpid(id, &status, 0);
  }
  pipe_.reset();
  return {WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL, describe_exit(status)};
}

}  // namespace glung::compare
