#include "tools/compare/commands/program.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "tools/compare/recorder/spool.hpp"

namespace glung::compare {
namespace {

namespace fs = std::filesystem;

fs::path find_recorder() {
  const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& folder : {here, here / INSTALLED_RECORDER_FOLDER}) {
    if (exists(folder / RECORDER_NAME)) return folder / RECORDER_NAME;
  }
  throw std::runtime_error(fmt::format("{} is missing from {}; install glu-compare again",
                                       RECORDER_NAME, (here / INSTALLED_RECORDER_FOLDER).string()));
}

fs::path make_folder() {
  const char* const chosen = std::getenv("TMPDIR");
  const fs::path parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = absolute(parent / "glu-compare-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    throw std::runtime_error(fmt::format("cannot make {}: {}; set TMPDIR", name, strerror(errno)));
  }
  return name;
}

// LD_PRELOAD is split at spaces and colons, so a path that has one is reached through a link.
std::string preloadable(const fs::path& library, const fs::path& link) {
  const auto fits = [](const std::string& path) { return path.find_first_of(" :") == path.npos; };
  if (fits(library)) return library;
  if (!fits(link)) {
    throw std::runtime_error("LD_PRELOAD cannot name a folder with a space or colon; set TMPDIR");
  }
  create_symlink(library, link);
  return link;
}

bool asks_to_stop(int signal) {
  return signal > 0 && signal != SIGCHLD && signal != SIGPIPE;
}

pid_t spawn(std::vector<std::string> command, const sigset_t& mask) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], nullptr, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::runtime_error(fmt::format("cannot run {}: {}", command[0], strerror(error)));
  }
  return child;
}

}  // namespace

RecordedProgram::RecordedProgram() : folder_(make_folder()) {}

RecordedProgram::~RecordedProgram() {
  std::error_code ignored;
  remove_all(folder_, ignored);
  is_interrupted();  // What is still pending has nothing left to stop.
}

int RecordedProgram::run(const std::vector<std::string>& command) {
  create_directory(spool());
  std::string preload = preloadable(find_recorder(), folder_ / RECORDER_NAME);
  if (const char* const others = std::getenv("LD_PRELOAD")) preload += fmt::format(":{}", others);
  setenv("LD_PRELOAD", preload.c_str(), 1);
  // AddressSanitizer ends a program in which another library comes before its own. That guards its
  // hold on malloc and the like, none of which the recorder defines.
  const char* const options = std::getenv("ASAN_OPTIONS");
  setenv("ASAN_OPTIONS", fmt::format("verify_asan_link_order=0:{}", options ? options : "").c_str(),
         1);
  setenv(spool_variable, spool().c_str(), 1);

  const pid_t child = spawn(command, signals_.outer_mask);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t sent{};
    const int signal = sigwaitinfo(&signals_.held, &sent);
    // The terminal's signals reach the program without us.
    if (asks_to_stop(signal) && sent.si_code != SI_KERNEL) kill(child, signal);
  }
  ended_ = std::chrono::steady_clock::now();
  return status;
}

bool RecordedProgram::is_interrupted() const {
  bool signalled = false;
  const timespec at_once{};
  for (int signal = 0; (signal = sigtimedwait(&signals_.held, nullptr, &at_once)) > 0;) {
    signalled |= asks_to_stop(signal);
  }
  // The signal that ended the program can reach us late, or twice, as from timeout(1).
  return signalled && std::chrono::steady_clock::now() - ended_ > std::chrono::seconds(1);
}

}  // namespace glung::compare
