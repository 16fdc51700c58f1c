#include "tools/compare/text.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <locale>

#include "tools/compare/system/system.hpp"

namespace glung::compare {
namespace {

// Not a control character, a separator of lines, a surrogate, nor one that XML forbids.
bool is_printable(char32_t letter) {
  const auto within = [&](char32_t first, char32_t last) {
    return first <= letter && letter <= last;
  };
  return letter >= ' ' && !within(0x7f, 0x9f) && !within(0x2028, 0x2029) &&
         !within(0xd800, 0xdfff) && !within(0xfffe, 0xffff);
}

}  // namespace

std::string printable(std::string_view text) {
  const auto& utf8 =
      std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  std::string shown;
  while (!text.empty()) {
    const auto* const first = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* next = first;
    char32_t letter = 0, *letters_end = nullptr;
    std::mbstate_t state{};
    utf8.in(state, first, first + text.size(), next, &letter, &letter + 1, letters_end);
    if (is_printable(letter)) {
      shown += text.substr(0, next - first);
      text.remove_prefix(next - first);
    } else {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    }
  }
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
