#include "tools/compare/system/system.hpp"

#include <algorithm>
#include <cctype>

#include "tools/compare/system/linux/held_signals.hpp"
#include "tools/compare/text.hpp"

namespace glung::compare {

const std::string_view renderer_suffix;
const std::string_view where_the_systems_glu_is =
    "which `ldconfig -p | grep libGLU` shows for the system's";

std::vector<std::string> start_up(int argc, char** argv) {
  // If our parent ignores it, so do we, and no child's end would be reported.
  std::signal(SIGCHLD, SIG_DFL);
  return {argv, argv + argc};
}

std::string processor_name() {
  std::ifstream facts("/proc/cpuinfo");
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(": ") + 2);
  }
  return "an unnamed processor";
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;

  // Only $'...' can hold the escapes that printable() writes.
  const bool escapes = printable(word) != word;
  std::string quoted = escapes ? "$'" : "'";
  for (const char letter : word) {
    if (escapes && (letter == '\'' || letter == '\\')) quoted += '\\';
    if (!escapes && letter == '\'') quoted += "'\\'";
    quoted += letter;
  }
  return printable(quoted + "'");
}

std::unique_ptr<std::filebuf> open_scratch_file(const std::filesystem::path& path) {
  const HeldSignals held;
  auto file = std::make_unique<std::filebuf>();
  if (!file->open(path, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc)) {
    return nullptr;
  }
  remove(path);
  return file;
}

void without_interruption(const std::function<void()>& work) {
  const HeldSignals held;
  work();
}

}  // namespace glung::compare
