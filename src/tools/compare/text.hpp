// Users' paths and program names, and libraries' strings, made safe to show.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace glung::compare {

// Valid UTF-8 without control characters: any other byte is written as \xNN.
std::string printable(std::string_view text);

// The inverse of path::string(). On Windows that gives UTF-8, which a path does not take for
// granted.
inline std::filesystem::path path_of(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

// A printable command line that a shell splits into these words again.
std::string shell_command(const std::vector<std::string>& words);

// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

// Writes to standard error, and carries on if nobody is listening any more.
void say(std::string_view message);

}  // namespace glung::compare
