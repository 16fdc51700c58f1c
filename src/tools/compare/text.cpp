#include "tools/compare/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <clocale>
#include <cstdio>
#include <cwchar>
#include <cwctype>

namespace glung::compare {
namespace {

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

}  // namespace

std::string printable(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t outer = uselocale(utf8);
  std::string shown;
  while (!text.empty()) {
    wchar_t letter = 0;
    std::mbstate_t state{};
    const std::size_t length = std::mbrtowc(&letter, text.data(), text.size(), &state);
    if (length <= text.size() && std::iswprint(letter) != 0) {
      shown += text.substr(0, length);
      text.remove_prefix(length);
    } else {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    }
  }
  uselocale(outer);
  return shown;
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += shell_word(word) + ' ';
  return command.substr(0, command.size() - 1);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void say(std::string_view message) {
  std::fprintf(stderr, "glu-compare: %s\n", printable(message).c_str());
}

}  // namespace glung::compare
