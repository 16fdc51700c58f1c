#include "tools/compare/output_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iterator>
#include <random>

#include "tools/compare/system/system.hpp"

namespace glung::compare {
namespace {

namespace fs = std::filesystem;

// Follows links, even to a file that is not there yet. A link in /proc, such as the one behind
// /dev/stderr, stands for an open file whose owner still writes to it, and is kept.
fs::path destination_of(fs::path path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  for (int links = 0; links < most_links && is_symlink(path, unknown); ++links) {
    const fs::path folder = canonical(absolute(path).parent_path());
    if (folder.string().starts_with("/proc/")) break;
    path = folder / read_symlink(path);
  }
  return path;
}

// A program's arguments come here too, and need not be paths at all.
bool is_same_place(const fs::path& a, const fs::path& b) {
  std::error_code unknown;
  const auto place = [&](const fs::path& path) {
    return weakly_canonical(absolute(path, unknown), unknown);
  };
  // On Windows, names that differ only in case are one file.
  return a == b || equivalent(a, b, unknown) || (!place(a).empty() && place(a) == place(b));
}

bool holds_code(const fs::path& path) {
  std::string start(4, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == "\177ELF" || start.starts_with("MZ");
}

fs::path new_name_beside(const fs::path& path) {
  return path.parent_path() / fmt::format("glu-compare-{:08x}.part", std::random_device()());
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(destination_of(path)) {
  std::error_code unknown;
  const fs::file_type type = symlink_status(path_, unknown).type();
  // Windows' devices, such as NUL, show only in the whole path.
  is_in_place_ = (type != fs::file_type::regular && type != fs::file_type::not_found) ||
                 absolute(path_, unknown).string().starts_with(R"(\\.\)");
  if (is_in_place_ || type == fs::file_type::regular) {
    // A rename would not ask whether the file may be written.
    file_ = std::make_unique<std::filebuf>();
    if (!file_->open(path_, std::ios::binary | std::ios::app)) fail();
  }
  if (!is_in_place_) file_ = open_scratch_file(new_name_beside(path_));
  stream_.rdbuf(file_.get());
  check();
}

void OutputFile::check() const {
  if (!stream_) fail();
}

void OutputFile::commit() {
  stream_.flush();
  check();
  if (is_in_place_) return;
  without_interruption([this] {
    const fs::path draft = new_name_beside(path_);
    try {
      copy_to(draft);
      rename(draft, path_);
    } catch (...) {
      remove(draft);
      throw;
    }
  });
}

void OutputFile::copy_to(const fs::path& draft) {
  std::ofstream copy(draft, std::ios::binary);
  if (!copy) fail();
  // A private recording stays private. Not every file system has permissions.
  std::error_code ignored;
  if (exists(path_)) permissions(draft, status(path_).permissions(), ignored);
  stream_.seekg(0);
  const auto end = std::copy(std::istreambuf_iterator(stream_), {}, std::ostreambuf_iterator(copy));
  copy.close();
  if (end.failed() || !copy) fail();
}

void OutputFile::fail() const {
  throw std::runtime_error(
      fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

void check_outputs(const std::vector<fs::path>& outputs, std::vector<fs::path> inputs) {
  for (const fs::path& output : outputs) {
    if (output.empty()) continue;
    const auto refuse = [&](const char* why) {
      throw std::runtime_error(
          fmt::format("{} {}; give each output a file of its own", output.string(), why));
    };
    for (const fs::path& other : inputs) {
      if (is_same_place(output, other)) refuse("is named twice");
    }
    inputs.push_back(output);
    // Opening a pipe would tell its reader that we have finished.
    std::error_code unknown;
    if (output == "-" || is_fifo(output, unknown)) continue;
    // As after `run A --save B`, typed for `run A B --save FILE`.
    if (is_regular_file(output, unknown) && holds_code(output)) refuse("is a program or a library");
    const OutputFile trial(output);
  }
}

}  // namespace glung::compare
