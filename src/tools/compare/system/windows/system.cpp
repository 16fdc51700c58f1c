#include "tools/compare/system/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <ext/stdio_filebuf.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>

#include "tools/compare/limits.hpp"
#include "tools/compare/system/windows/handle.hpp"
#include "tools/compare/text.hpp"

#include <psapi.h>

namespace glung::compare {
namespace {

// For paths in UTF-8, and for the progress bar.
void prepare_console() {
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode)) {
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

}  // namespace

const std::string_view renderer_suffix = ", under WGL";
const std::string_view where_the_systems_glu_is =
    R"(which is C:\Windows\System32\glu32.dll for Windows' own)";

std::vector<std::string> start_up(int /*argc*/, char** /*argv*/) {
  // main() gets only the letters that the system's code page has. A path converts to UTF-8.
  int count = 0;
  wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) words.push_back(std::filesystem::path(wide[i]).string());
  LocalFree(wide);
  if (count == 4 && words[1] == serve_word) serve_parent(stoll(words[2]), stoll(words[3]));
  prepare_console();
  return words;
}

void check_loadable(const std::filesystem::path& /*path*/, std::string_view start) {
  if (start.starts_with("\177ELF")) throw std::runtime_error("wrong architecture: it is for Linux");
  if (!start.starts_with("MZ")) throw std::runtime_error("it is not a GLU, nor a DLL");
}

void cap_memory(std::size_t bytes) {
  PROCESS_MEMORY_COUNTERS used{};
  GetProcessMemoryInfo(GetCurrentProcess(), &used, sizeof used);
  // Children break away from it, and set their own once their driver has started.
  static const Handle job =
      make_job(JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK,
               used.PagefileUsage + bytes);
  AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

std::string processor_name() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  const auto error =
      RegGetValueA(HKEY_LOCAL_MACHINE, R"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                   "ProcessorNameString", RRF_RT_REG_SZ, nullptr, name.data(), &size);
  return error == ERROR_SUCCESS ? name.data() : "an unnamed processor";
}

// For cmd.exe. No name of a file holds a double quote.
std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("+-./:_\\").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;

  std::string quoted = "\"";
  const auto end_quotes = [&] {
    quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\') += '"';
  };
  for (const char letter : word) {
    // cmd.exe expands names after the first, and PowerShell after the second. A quote is no name.
    const bool expands = letter == '%' || letter == '$';
    if (expands) end_quotes();
    quoted += expands ? std::string{letter, '"'} : std::string{letter};
  }
  end_quotes();
  return printable(quoted);
}

std::unique_ptr<std::filebuf> open_scratch_file(const std::filesystem::path& path) {
  const int file =
      _wopen(path.c_str(), _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY | _O_TEMPORARY | _O_NOINHERIT,
             _S_IREAD | _S_IWRITE);
  if (file < 0) return nullptr;
  return std::make_unique<__gnu_cxx::stdio_filebuf<char>>(
      file, std::ios::binary | std::ios::in | std::ios::out);
}

void without_interruption(const std::function<void()>& work) {
  struct Deaf {
    Deaf() { SetConsoleCtrlHandler(nullptr, TRUE); }
    ~Deaf() { SetConsoleCtrlHandler(nullptr, FALSE); }
  } const deaf;
  work();
}

}  // namespace glung::compare
