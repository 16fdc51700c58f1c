// The small services that Linux and Windows give in different ways. Each has a folder here.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace glung::compare {

// The first thing that main() does. Returns the words of the command line, on Windows in UTF-8.
std::vector<std::string> start_up(int argc, char** argv);

// Follows the GL driver's name in a recording. One driver draws a few pixels otherwise under WGL
// than under EGL, so it counts as another.
extern const std::string_view renderer_suffix;

// How to find the system's own GLU, as the end of a sentence.
extern const std::string_view where_the_systems_glu_is;

// Throws std::runtime_error with the cause if the file, which begins with these bytes, is not a
// library that this program can compare.
void check_loadable(const std::filesystem::path& path, std::string_view start);

std::string processor_name();

// Printable, and read as that one word by the system's shell.
std::string shell_word(const std::string& word);

// A new file to write and read, which ends with this process however that ends. Null, with errno
// set, if it cannot be made.
std::unique_ptr<std::filebuf> open_scratch_file(const std::filesystem::path& path);

// Ctrl-C does not cut the work short.
void without_interruption(const std::function<void()>& work);

}  // namespace glung::compare
