#include "tools/compare/recorder/spool_writer.hpp"

#include <dlfcn.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <unordered_set>

#include "tools/compare/recorder/binding.hpp"

namespace glung::compare::recorder {
namespace {

// Cases that share a hash are taken to be one, so 32 bits would not do for a long recording.
std::uint64_t wide_hash(std::string_view bytes) {
  const std::hash<std::string_view> hash;
  if constexpr (sizeof(std::size_t) == sizeof(std::uint64_t)) return hash(bytes);
  return std::uint64_t{hash(bytes)} << 32 | hash(bytes.substr(1));
}

class Spool {
 public:
  Spool() {
    if (const char* const folder = std::getenv(spool_variable)) folder_ = folder;
  }

  void append(const Bytes& sighting, int occurrences) {
    const std::string_view bytes(reinterpret_cast<const char*>(sighting.data()), sighting.size());
    SpoolHeader header = {wide_hash(bytes), 0, occurrences};

    const std::lock_guard lock(shared_state());
    if (folder_.empty() || failed_) return;
    if (process_ != getpid()) start_file();
    if (written_.insert(header.hash).second) header.size = bytes.size();
    // Opened each time: the program may close a descriptor of ours, and reuse its number.
    std::FILE* const file = std::fopen(path_.c_str(), "ae");
    const bool written = file != nullptr && std::fwrite(&header, sizeof header, 1, file) == 1 &&
                         std::fwrite(bytes.data(), 1, header.size, file) == header.size;
    if ((file != nullptr && std::fclose(file) != 0) || !written) give_up();
  }

 private:
  void start_file() {
    // The time orders the files, and tells apart the programs that one process runs in turn.
    timespec now{};
    clock_gettime(CLOCK_REALTIME, &now);
    process_ = getpid();
    path_ = folder_ + "/" + std::to_string(now.tv_sec * 1'000'000'000LL + now.tv_nsec) + "-" +
            std::to_string(process_);
  }

  void give_up() {
    std::fprintf(stderr, "glu-compare: recording stops: %s: %s\n", path_.c_str(), strerror(errno));
    mknod((path_ + failed_extension).c_str(), S_IFREG | S_IRUSR, 0);
    failed_ = true;
  }

  std::string folder_;
  pid_t process_ = 0;
  std::string path_;
  std::unordered_set<std::uint64_t> written_;
  bool failed_ = false;
};

Spool& spool() {
  static Spool& never_destroyed = *new Spool;
  return never_destroyed;
}

// Before the program can change its environment, or fork.
[[gnu::constructor]] void prepare() {
  spool();
  const auto unlock = [] { shared_state().unlock(); };
  pthread_atfork([] { shared_state().lock(); }, unlock, unlock);
}

// The loader's name for a library may be relative to the folder in which the program started.
std::string library_of(const void* address) {
  char folder[PATH_MAX] = "";
  const char* const file = file_of(address);
  if (file[0] == '/') return file;
  if (void* const handle = dlopen(file, RTLD_LAZY | RTLD_NOLOAD)) {
    dlinfo(handle, RTLD_DI_ORIGIN, folder);
  }
  return std::string(folder) + "/" + basename(file);
}

}  // namespace

std::mutex& shared_state() {
  static std::mutex mutex;
  return mutex;
}

void add_to_spool(Sighting sighting, const void* entry_point, int occurrences) {
  const int programs_error = errno;
  sighting.library = library_of(entry_point);
  spool().append(encode(sighting), occurrences);
  errno = programs_error;
}

}  // namespace glung::compare::recorder
