#include "tools/compare/system/process.hpp"

#include <fmt/core.h>

#include <random>

#include "tools/compare/system/windows/handle.hpp"
#include "tools/compare/worker/child.hpp"

namespace glung::compare {
namespace {

// Bit 29 marks a status as an application's own.
constexpr DWORD stopped_by_us = 0xE0676C75;
constexpr DWORD pipe_bytes = 1 << 20;

SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};

HANDLE as_handle(std::intptr_t number) {
  return reinterpret_cast<HANDLE>(number);
}

std::intptr_t as_number(HANDLE handle) {
  return reinterpret_cast<std::intptr_t>(handle);
}

// Calls ReadFile or WriteFile. Returns the bytes moved, or nothing if the time ran out first.
std::optional<DWORD> move_bytes(auto move, std::intptr_t pipe, auto bytes, DWORD milliseconds) {
  static const Handle done(checked(CreateEventW(nullptr, TRUE, FALSE, nullptr)));
  OVERLAPPED request{};
  request.hEvent = done.get();
  const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes));
  DWORD moved = 0;
  if (move(as_handle(pipe), bytes.data(), size, &moved, &request)) return moved;
  if (GetLastError() != ERROR_IO_PENDING) return 0;
  const bool is_late = WaitForSingleObject(done.get(), milliseconds) == WAIT_TIMEOUT;
  if (is_late) CancelIo(as_handle(pipe));
  if (GetOverlappedResult(as_handle(pipe), &request, &moved, TRUE)) return moved;
  return is_late ? std::nullopt : std::optional<DWORD>(0);
}

void* view_of(HANDLE shared_memory) {
  void* const view = MapViewOfFile(shared_memory, FILE_MAP_WRITE, 0, 0, 0);
  check_system(view != nullptr);
  return view;
}

std::string describe_exit(DWORD status) {
  if (status < 0x80000000) return fmt::format("exited with status {}", status);
  return fmt::format("was ended by exception {:#X}{}", status,
                     status == EXCEPTION_ACCESS_VIOLATION ? " (access violation)"
                     : status == EXCEPTION_STACK_OVERFLOW ? " (stack overflow)"
                                                          : "");
}

LONG WINAPI end_without_debugger(EXCEPTION_POINTERS* crash) {
  return TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
}

}  // namespace

Pipe::~Pipe() {
  CloseHandle(as_handle(handle_));
}

std::size_t Pipe::write_some(std::span<const std::byte> bytes) const {
  return *move_bytes(WriteFile, handle_, bytes, INFINITE);
}

std::size_t Pipe::read_some(std::span<std::byte> bytes) const {
  return *move_bytes(ReadFile, handle_, bytes, INFINITE);
}

bool Pipe::stirs_within(std::chrono::milliseconds time) const {
  // A read of no bytes waits until there are some, and leaves them.
  std::byte none{};
  return move_bytes(ReadFile, handle_, std::span(&none, 0), static_cast<DWORD>(time.count()))
      .has_value();
}

struct ChildProcess::State {
  Handle memory{checked(CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0,
                                           sizeof(Ledger), nullptr))};
  Handle job = make_job(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
  Handle process;
};

ChildProcess::ChildProcess()
    : state_(std::make_unique<State>()), ledger_(new (view_of(state_->memory.get())) Ledger) {}

ChildProcess::~ChildProcess() {
  stop();
  UnmapViewOfFile(ledger_);
}

void ChildProcess::start() {
  // Only a named pipe goes both ways, and can be waited on for a set time.
  const auto name = fmt::format(R"(\\.\pipe\glu-compare-{:08x})", std::random_device()());
  pipe_.emplace(as_number(checked(CreateNamedPipeA(
      name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr))));
  const auto open = [](const char* file, DWORD flags) {
    return Handle(checked(CreateFileA(file, GENERIC_READ | GENERIC_WRITE, 0, &inherited,
                                      OPEN_EXISTING, flags, nullptr)));
  };
  const Handle childs_end = open(name.c_str(), FILE_FLAG_OVERLAPPED), nowhere = open("NUL", 0);

  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  GetModuleFileNameW(nullptr, program.data(), UNICODE_STRING_MAX_CHARS);
  const auto words = fmt::format("glu-compare {} {} {}", serve_word, as_number(childs_end.get()),
                                 as_number(state_->memory.get()));
  std::wstring command(words.begin(), words.end());
  STARTUPINFOW streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = streams.hStdOutput = nowhere.get();
  streams.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION child{};
  check_system(CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr,
                              nullptr, &streams, &child));
  CloseHandle(child.hThread);
  state_->process.reset(child.hProcess);
  // Until now it has only waited for a message, and would end with the pipe.
  AssignProcessToJobObject(state_->job.get(), child.hProcess);
}

ChildProcess::Ending ChildProcess::stop() {
  DWORD status = 0;
  if (const Handle process = std::move(state_->process)) {
    TerminateProcess(process.get(), stopped_by_us);
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
  }
  pipe_.reset();
  return {status == stopped_by_us, describe_exit(status)};
}

void serve_parent(std::intptr_t pipe, std::intptr_t ledger) {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  SetUnhandledExceptionFilter(end_without_debugger);
  serve(Pipe(pipe), *static_cast<Ledger*>(view_of(as_handle(ledger))));
}

}  // namespace glung::compare
