#ifdef __linux__
#include "legacy/platform/ledger.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

#include <climits>
#include <cstdlib>
#include <optional>
#include <utility>

namespace glung::legacy::tally {
namespace {

// Libraries that draw for the program. What it has to change is its own call of them.
bool is_toolkit(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  for (const char* start : {"libGLU", "libglut", "libftgl", "libglux-legacy"}) {
    if (file.starts_with(start)) return true;
  }
  return false;
}

// Calls visit(address) for each return address on the stack, innermost first, while it says true.
template <class Visit>
void walk_stack(Visit visit) {
  const auto step = [](_Unwind_Context* frame, void* visitor) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const auto* const address = reinterpret_cast<const void*>(_Unwind_GetIP(frame));
    return (*static_cast<Visit*>(visitor))(address) ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(step, &visit);
}

}  // namespace

Ledger::Ledger(const char* folder) : folder_(folder == nullptr ? "" : folder) {
  const int file = open((folder_ + "/counts").c_str(), O_RDWR | O_CLOEXEC);
  const auto size = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory != MAP_FAILED) counters_ = {static_cast<Counter*>(memory), size / sizeof(Counter)};
  if (file >= 0) close(file);
  const Place nowhere;
  frames_ = &add_counter({"frames", "", ""}, {&nowhere, nullptr});
}

void Ledger::count(const Subject& subject, const void* from) {
  const Caller caller = caller_of(subject[0], from);
  const std::array<const void*, 5> site = {caller.program, caller.toolkit, subject[0], subject[1],
                                           subject[2]};
  auto known = sites_.find(site);
  if (known == sites_.end()) known = sites_.emplace(site, &add_counter(subject, caller)).first;
  ++known->second->total;
}

void Ledger::end_frame(bool is_swap) {
  if (has_swapped_ && !is_swap) return;
  if (is_swap && !has_swapped_) frames_->total = 0;
  has_swapped_ = is_swap;
  if (++frames_->total > 1) return;
  frames_->in_first_frame = 1;
  for (const auto& [site, counter] : sites_) counter->in_first_frame = counter->total.load();
}

const Ledger::Place& Ledger::place_of(const void* address) {
  const auto [entry, is_new] = places_.try_emplace(address);
  Place& place = entry->second;
  if (!is_new) return place;

  // A return address lies just past the call, which may be the last thing in its function.
  const char* const call = static_cast<const char*>(address) - 1;
  Dl_info info{};
  link_map* module = nullptr;
  if (dladdr1(call, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return place;
  const char* const name = module->l_name[0] == '\0' ? "/proc/self/exe" : module->l_name;
  std::array<char, PATH_MAX> path{};
  place = {.file = realpath(name, path.data()) != nullptr ? path.data() : name,
           .symbol = info.dli_sname != nullptr ? info.dli_sname : "",
           .offset = reinterpret_cast<std::uintptr_t>(call) - module->l_addr,
           .is_in_toolkit = is_toolkit(name)};
  return place;
}

Ledger::Caller Ledger::caller_of(std::string_view command, const void* from) {
  // Walking the stack is slow, so a toolkit's vertices go to whoever made it call glBegin.
  static thread_local std::optional<Caller> of_primitive;
  Caller caller = {&place_of(from), nullptr};
  if (caller.program->is_in_toolkit && of_primitive) {
    caller = *of_primitive;
  } else if (caller.program->is_in_toolkit) {
    bool has_reached = false;
    walk_stack([&](const void* address) {
      if (!std::exchange(has_reached, has_reached || address == from)) return true;
      caller = {&place_of(address), caller.program};
      return caller.program->is_in_toolkit;
    });
  }
  if (command == "glBegin" && caller.toolkit != nullptr) of_primitive = caller;
  if (command == "glEnd") of_primitive.reset();
  return caller;
}

Ledger::Counter& Ledger::add_counter(const Subject& subject, const Caller& caller) {
  if (counters_.empty()) return spare_;
  const std::uint64_t number = ++counters_[0].total;
  if (number >= counters_.size()) return spare_;

  const Place toolkit = caller.toolkit != nullptr ? *caller.toolkit : Place();
  std::string record;
  for (const std::string& field : std::initializer_list<std::string>{
           std::to_string(number), subject[0], subject[1], subject[2], toolkit.file, toolkit.symbol,
           caller.program->file, caller.program->symbol, std::to_string(caller.program->offset)}) {
    record.append(field.c_str(), field.size() + 1);
  }
  // The file is not kept open, as a program may close descriptors that it does not know.
  const int file = open((folder_ + "/sites").c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return spare_;
  const bool is_written = write(file, record.data(), record.size()) > 0;
  close(file);
  return is_written ? counters_[static_cast<std::size_t>(number)] : spare_;
}

}  // namespace glung::legacy::tally
#endif
