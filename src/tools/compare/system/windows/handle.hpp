#pragma once

#include <windows.h>

#include <memory>
#include <system_error>

namespace glung::compare {

inline void check_system(bool succeeded) {
  if (!succeeded) throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

// Windows has two ways to say that it could not make one.
inline HANDLE checked(HANDLE handle) {
  check_system(handle != nullptr && handle != INVALID_HANDLE_VALUE);
  return handle;
}

struct CloseIt {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseIt>;

// Windows limits processes, and ties them to others, through a job object that they are put in.
inline Handle make_job(DWORD flags, std::size_t memory = 0) {
  Handle job(checked(CreateJobObjectW(nullptr, nullptr)));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = flags;
  limits.ProcessMemoryLimit = memory;
  check_system(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                       sizeof limits));
  return job;
}

// A ChildProcess is this program again, with this word and two handles on its command line.
inline constexpr const char* serve_word = "--serve";
[[noreturn]] void serve_parent(std::intptr_t pipe, std::intptr_t ledger);

}  // namespace glung::compare
